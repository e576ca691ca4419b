// The display: a canvas, scaled so that all of its pixels are one size.

class Display {
  canvas = element("screen", HTMLCanvasElement);
  #glass = element("glass", HTMLElement);
  #image = new ImageData(1, 1);
  #hasChanged = false;

  constructor() {
    new ResizeObserver(() => this.#scale()).observe(this.#glass);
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

  #scale() {
    const { width, height, style } = this.canvas;
    const fit = (this.#glass.clientWidth * devicePixelRatio) / Math.max(width, height);
    const scale = fit < 1 ? fit : Math.floor(fit);
    style.width = `${(width * scale) / devicePixelRatio}px`;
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

  /** @param {(isDown: boolean, x: number, y: number) => void} touch Takes the display's own pixels. */
  listen(touch) {
    const { canvas } = this;
    /** @type {(isDown: boolean, event: PointerEvent) => void} */
    const tell = (isDown, { offsetX, offsetY }) => {
      const scale = canvas.width / canvas.clientWidth;
      touch(isDown, Math.floor(offsetX * scale), Math.floor(offsetY * scale));
    };
    canvas.onpointerdown = (event) => {
      if (!event.isPrimary || event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      tell(true, event);
    };
    canvas.onpointermove = (event) => {
      if (event.isPrimary && canvas.hasPointerCapture(event.pointerId)) tell(true, event);
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      if (event.isPrimary) tell(false, event);
    };
  }
}
