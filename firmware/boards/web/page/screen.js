// The display: a canvas that is as large as its place allows, and takes a pointer.

/** A window with a side of at most this is a phone's. `style.css` has the same figure. */
const PHONE_SIDE = 600;
/** The least part of that side that the screen takes. */
const PHONE_SHARE = 0.8;

class Display {
  canvas = element("screen", HTMLCanvasElement);
  #glass = element("glass", HTMLElement);
  #image = new ImageData(1, 1);
  #hasChanged = false;

  constructor() {
    addEventListener("resize", () => this.#scale());
  }

  /**
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    Object.assign(this.canvas, { width, height });
    this.#image = new ImageData(width, height);
    this.#scale();
  }

  /** A whole scale makes all pixels one size, and is used unless the screen would be too small. */
  #scale() {
    const { width, height, style } = this.canvas;
    const longer = Math.max(width, height);
    const room = Math.floor(this.#glass.getBoundingClientRect().width * devicePixelRatio);
    const whole = room - (room % longer);
    const side = Math.min(innerWidth, innerHeight);
    const least = side <= PHONE_SIDE ? side * PHONE_SHARE * devicePixelRatio : longer;
    const size = (whole >= least ? whole : room) / devicePixelRatio;
    style.width = `${(size * width) / longer}px`;
  }

  /** @type {(x: number, y: number, red: number, green: number, blue: number) => void} */
  setPixel = (x, y, red, green, blue) => {
    const { width, height, data } = this.#image;
    if (x < 0 || x >= width || y < 0 || y >= height) return;
    const at = 4 * (y * width + x);
    data[at] = red;
    data[at + 1] = green;
    data[at + 2] = blue;
    data[at + 3] = 255;
    this.#hasChanged = true;
  };

  flush() {
    if (this.#hasChanged) this.canvas.getContext("2d")?.putImageData(this.#image, 0, 0);
    this.#hasChanged = false;
  }

  /** Gives the keyboard to the game. */
  focus() {
    this.canvas.focus({ preventScroll: true });
  }

  /** Whether at least half of the screen is. */
  isInView() {
    const { top, height } = this.canvas.getBoundingClientRect();
    const middle = top + height / 2;
    return middle >= 0 && middle <= innerHeight;
  }

  /**
   * Follows one pointer at a time.
   * @param {(isDown: boolean, x: number, y: number) => void} touch Takes the display's own pixels.
   * @param {() => void} cancel
   */
  listen(touch, cancel) {
    const { canvas } = this;
    /** @type {number | null} */
    let followed = null;
    /** @type {(isDown: boolean, event: PointerEvent) => void} */
    const tell = (isDown, { clientX, clientY }) => {
      const { left, top, width } = canvas.getBoundingClientRect();
      const scale = canvas.width / width;
      touch(isDown, Math.floor((clientX - left) * scale), Math.floor((clientY - top) * scale));
    };
    canvas.onpointerdown = (event) => {
      if (followed !== null || !isMainPress(event)) return;
      followed = event.pointerId;
      canvas.setPointerCapture(followed);
      this.focus();
      tell(true, event);
    };
    canvas.onpointermove = (event) => {
      if (event.pointerId === followed) tell(true, event);
    };
    canvas.onpointerup = (event) => {
      if (event.pointerId !== followed) return;
      followed = null;
      tell(false, event);
    };
    const lose = () => {
      if (followed !== null) cancel();
      followed = null;
    };
    canvas.onpointercancel = canvas.onlostpointercapture = (event) => {
      if (event.pointerId === followed) lose();
    };
    addEventListener("blur", lose);
  }
}
