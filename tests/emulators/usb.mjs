/** A computer at the other end of a Pico's USB cable, with the serial port open. */

/** @typedef {import('rp2040js').RPUSBController} Controller */

const [CLEAR_FEATURE, SET_ADDRESS, GET_DESCRIPTOR, SET_CONFIGURATION] = [1, 5, 6, 9];
const [SET_LINE_CODING, SET_CONTROL_LINE_STATE] = [0x20, 0x22];
const [DEVICE, CONFIGURATION, STRING, ENDPOINT, ASSOCIATION, BULK] = [1, 2, 3, 5, 11, 2];
const [SERIAL_NUMBER, ENGLISH] = [(STRING << 8) | 3, 0x409];
const [BUFFER_CONTROLS, AVAILABLE, DATA1] = [0x80, 1 << 10, 1 << 13];
const [SOF_RD, FRAME_NANOS, E15_FROM_NANOS] = [0x48, 1e6, 8e5];
const PACKET = 64;
/** What USB allows a device after SET_ADDRESS. */
const RECOVERY_MS = 2;

export class Host {
  /** @type {Buffer} */
  toSend = Buffer.alloc(0);
  /** @type {Uint8Array[]} */
  received = [];
  serialNumber = '';
  /** @type {Controller} */
  #usb;
  /** @type {DataView} */
  #memory;
  /** That of the Pico SDK's serial port on this chip, whose driver the computer remembers. */
  #identity;
  /**
   * @type {number[][]} Requests to make, each when the one before has its answer: a type,
   * a code, a value, an index, a length and any data.
   */
  #requests = [];
  #isWaiting = false;
  #idleMs = 0;
  #endpoints = { in: -1, out: -1 };
  /** @type {Set<number>} Endpoints that have room for a packet. */
  #ready = new Set();
  #isReading = true;
  /** Whether the next packet each way must be DATA1. */
  #toggles = { in: false, out: false };
  /** @type {number[]} The data of the request under way. */
  #requestData = [];
  /** @type {Controller['DPRAMUpdated']} The emulator's own, which moves a packet. */
  #update;
  /** @type {Uint8Array[][]} Full packets of control and of data, which wait for a short one. */
  #held = [[], []];

  /**
   * @param {Controller} usb
   * @param {DataView} memory
   * @param {{ nanos: number }} clock
   * @param {boolean} isRp2040
   */
  constructor(usb, memory, clock, isRp2040) {
    [this.#usb, this.#memory] = [usb, memory];
    this.#identity = `class ef0201, 2e8a:${isRp2040 ? '000a' : '0009'}`;
    usb.onUSBEnabled = () => usb.resetDevice();
    usb.onResetReceived = () => this.#enumerate();
    usb.onEndpointRead = (endpoint) => {
      if (endpoint === 0 && this.#requestData.length > 0) {
        usb.endpointReadDone(0, Uint8Array.from(this.#requestData.splice(0)));
      }
      this.#ready.add(endpoint);
      this.#sendPacket();
    };
    usb.onEndpointWrite = (endpoint, bytes) => this.#take(endpoint, bytes);
    // The emulator has no frames.
    const read = usb.readUint32.bind(usb);
    usb.readUint32 = (offset) =>
      offset === SOF_RD ? Math.floor(clock.nanos / FRAME_NANOS) % 2048 : read(offset);
    // It takes each packet at once. A host that does not read leaves it there.
    this.#update = usb.DPRAMUpdated.bind(usb);
    usb.DPRAMUpdated = (offset, value) => {
      if (offset !== this.#answers || !(value & AVAILABLE)) return this.#update(offset, value);
      if (!this.#isReading) return;
      if (isRp2040 && clock.nanos % FRAME_NANOS >= E15_FROM_NANOS) {
        throw new Error('erratum E15: an IN packet was offered late in a frame');
      }
      this.#takeAnswer();
    };
  }

  #takeAnswer() {
    const word = this.#memory.getUint32(this.#answers, true);
    if (!(word & AVAILABLE)) return;
    this.#checkToggle('in', word);
    this.#update(this.#answers, word);
  }

  /**
   * @param {'in' | 'out'} way
   * @param {number} word
   */
  #checkToggle(way, word) {
    if (Boolean(word & DATA1) !== this.#toggles[way]) throw new Error(`a wrong toggle, ${way}`);
    this.#toggles[way] = !this.#toggles[way];
  }

  get #answers() {
    return BUFFER_CONTROLS + 8 * this.#endpoints.in;
  }

  /** Call it every millisecond. */
  poll() {
    this.#idleMs = this.#isWaiting ? 0 : this.#idleMs + 1;
    const request = this.#idleMs > RECOVERY_MS ? this.#requests.shift() : undefined;
    if (request) {
      const [type, code, value, index = 0, length = 0, ...data] = request;
      [this.#isWaiting, this.#requestData] = [true, data];
      if (code === CLEAR_FEATURE) this.#toggles[index & 0x80 ? 'in' : 'out'] = false;
      const setup = [type, code, value, value >> 8, index, index >> 8, length, 0];
      this.#usb.sendSetupPacket(Uint8Array.from(setup));
    }
    this.#sendPacket();
  }

  /** @param {boolean} isReading */
  read(isReading) {
    this.#isReading = isReading;
    if (isReading) this.#takeAnswer();
  }

  /** @param {number} rate */
  setBaud(rate) {
    this.#requests.push([0x21, SET_LINE_CODING, 0, 0, 7, rate, rate >> 8, rate >> 16, 0, 0, 0, 8]);
  }

  /** @param {boolean} isOpen */
  open(isOpen) {
    // Some systems clear both endpoints' halts as they open a port.
    for (const endpoint of isOpen ? [this.#endpoints.in | 0x80, this.#endpoints.out] : []) {
      this.#requests.push([2, CLEAR_FEATURE, 0, endpoint]);
    }
    this.#requests.push([0x21, SET_CONTROL_LINE_STATE, isOpen ? 3 : 0]);
    [this.toSend, this.#held] = [Buffer.alloc(0), [[], []]];
  }

  /** Pulls the cable of a board that has other power, and plugs it in again. */
  replug() {
    this.open(false);
    [this.#requests, this.#isWaiting] = [[], true];
    this.#usb.resetDevice();
  }

  #enumerate() {
    this.#requests = [
      [0, SET_ADDRESS, 1],
      [0x80, GET_DESCRIPTOR, DEVICE << 8, 0, 255],
      [0x80, GET_DESCRIPTOR, CONFIGURATION << 8, 0, 255],
      [0x80, GET_DESCRIPTOR, SERIAL_NUMBER, ENGLISH, 255],
      [0, SET_CONFIGURATION, 1],
      [0x21, SET_CONTROL_LINE_STATE, 3],
    ];
    this.#toggles = { in: false, out: false };
    [this.#isWaiting, this.#held] = [false, [[], []]];
  }

  /**
   * @param {number} endpoint
   * @param {Uint8Array} bytes
   */
  #take(endpoint, bytes) {
    const held = this.#held[endpoint === 0 ? 0 : 1];
    held.push(bytes);
    if (bytes.length === PACKET) return;
    const whole = Buffer.concat(held.splice(0));
    if (endpoint !== 0) return void this.received.push(whole);
    this.#isWaiting = false;
    if (whole[1] === STRING) this.serialNumber = whole.toString('utf16le', 2);
    if (whole[1] === DEVICE) this.#checkIdentity(whole);
    // The descriptor that groups the port's two interfaces follows the configuration's own.
    if (whole[1] === CONFIGURATION && whole[whole[0] + 1] !== ASSOCIATION) {
      throw new Error('a composite device needs an interface association');
    }
    for (let at = 0; at < whole.length; at += whole[at]) {
      const [, kind, address, transfer] = whole.subarray(at);
      if (kind !== ENDPOINT || transfer !== BULK) continue;
      this.#endpoints[address & 0x80 ? 'in' : 'out'] = address & 15;
    }
  }

  /** @param {Buffer} descriptor */
  #checkIdentity(descriptor) {
    const id = (/** @type {number} */ at) => descriptor.readUInt16LE(at).toString(16).padStart(4, '0');
    const found = `class ${descriptor.toString('hex', 4, 7)}, ${id(8)}:${id(10)}`;
    if (found !== this.#identity) throw new Error(`expected ${this.#identity}, found ${found}`);
  }

  #sendPacket() {
    const isBusy = this.#isWaiting || this.#requests.length > 0;
    if (isBusy || this.toSend.length === 0 || !this.#ready.delete(this.#endpoints.out)) return;
    this.#checkToggle('out', this.#memory.getUint32(BUFFER_CONTROLS + 8 * this.#endpoints.out + 4, true));
    this.#usb.endpointReadDone(this.#endpoints.out, this.toSend.subarray(0, PACKET));
    this.toSend = this.toSend.subarray(PACKET);
  }
}
