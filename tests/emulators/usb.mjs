/** A computer at the other end of a Pico's USB cable, with the serial port open. */

/** @typedef {import('rp2040js').RPUSBController} Controller */

const [SET_ADDRESS, GET_DESCRIPTOR, SET_CONFIGURATION, SET_CONTROL_LINE_STATE] = [5, 6, 9, 0x22];
const [ENDPOINT, BULK] = [5, 2];
const [BUFFER_CONTROLS, AVAILABLE] = [0x80, 1 << 10];
const PACKET = 64;
/** What USB allows a device after SET_ADDRESS. */
const RECOVERY_MS = 2;

export class Host {
  /** @type {Buffer} */
  toSend = Buffer.alloc(0);
  /** @type {Uint8Array[]} */
  received = [];
  /** @type {Controller} */
  #usb;
  /** @type {DataView} */
  #memory;
  /** @type {number[][]} Requests to make, each when the one before has its answer. */
  #requests = [];
  #isWaiting = false;
  #rested = 0;
  #endpoints = { in: -1, out: -1 };
  /** @type {Set<number>} Endpoints that have room for a packet. */
  #ready = new Set();
  #isReading = true;
  /** @type {Uint8Array[][]} Full packets of control and of data, which wait for a short one. */
  #held = [[], []];

  /**
   * @param {Controller} usb
   * @param {DataView} memory
   */
  constructor(usb, memory) {
    [this.#usb, this.#memory] = [usb, memory];
    usb.onUSBEnabled = () => usb.resetDevice();
    usb.onResetReceived = () => this.#enumerate();
    usb.onEndpointRead = (endpoint) => {
      this.#ready.add(endpoint);
      this.#sendPacket();
    };
    usb.onEndpointWrite = (endpoint, bytes) => this.#take(endpoint, bytes);
    // The emulator takes each packet at once. A host that does not read leaves it there.
    const update = usb.DPRAMUpdated.bind(usb);
    usb.DPRAMUpdated = (offset, value) => {
      if (this.#isReading || offset !== this.#answers) update(offset, value);
    };
  }

  get #answers() {
    return BUFFER_CONTROLS + 8 * this.#endpoints.in;
  }

  /** Call it every millisecond. */
  poll() {
    this.#rested = this.#isWaiting ? 0 : this.#rested + 1;
    const request = this.#rested > RECOVERY_MS ? this.#requests.shift() : undefined;
    if (request) {
      const [type, code, value, length] = request;
      this.#isWaiting = true;
      this.#usb.sendSetupPacket(Uint8Array.of(type, code, value, value >> 8, 0, 0, length, 0));
    }
    this.#sendPacket();
  }

  /** @param {boolean} isReading */
  read(isReading) {
    this.#isReading = isReading;
    const word = this.#memory.getUint32(this.#answers, true);
    if (word & AVAILABLE) this.#usb.DPRAMUpdated(this.#answers, word);
  }

  /** @param {boolean} isOpen */
  open(isOpen) {
    this.#requests.push([0x21, SET_CONTROL_LINE_STATE, isOpen ? 3 : 0, 0]);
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
      [0, SET_ADDRESS, 1, 0],
      [0x80, GET_DESCRIPTOR, 0x200, 255],
      [0, SET_CONFIGURATION, 1, 0],
      [0x21, SET_CONTROL_LINE_STATE, 3, 0],
    ];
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
    for (let at = 0; at < whole.length; at += whole[at]) {
      const [, kind, address, transfer] = whole.subarray(at);
      if (kind !== ENDPOINT || transfer !== BULK) continue;
      this.#endpoints[address & 0x80 ? 'in' : 'out'] = address & 15;
    }
  }

  #sendPacket() {
    const isBusy = this.#isWaiting || this.#requests.length > 0;
    if (isBusy || this.toSend.length === 0 || !this.#ready.delete(this.#endpoints.out)) return;
    this.#usb.endpointReadDone(this.#endpoints.out, this.toSend.subarray(0, PACKET));
    this.toSend = this.toSend.subarray(PACKET);
  }
}
