/* The colours and lettering of the map, which are the same in light and dark. */

export const INK = {
  backdrop: "#1d2127",
  grid: "rgb(10 14 20 / 0.2)",
  glyphGrid: "rgb(255 255 255 / 0.07)",
  label: "#fff8e6",
  halo: "rgb(28 22 18 / 0.85)",
  cursor: "#ffffff",
  selection: "#5ff0ff",
  newLink: "rgb(95 240 255 / 0.3)",
  blocked: "rgb(235 30 50 / 0.38)",
  blockedEdge: "#ff5a64",
  ruler: "rgb(20 23 28 / 0.78)",
  rulerText: "#d7dae0",
};

/** Of walls, doors and lights, where the GM works on them or checks a file's. */
export const LINE_COLORS = {
  wall: "#ffe14d",
  obstacle: "#b9c2cc",
  door: "#3ddc84",
  locked: "#ff6257",
  secret: "#c58bff",
  window: "#5cc8ff",
  light: "#ffa23e",
};

export const FONTS = {
  serif: '"Iowan Old Style", "Palatino Linotype", Palatino, Georgia, "DejaVu Serif", serif',
  sans: "system-ui, sans-serif",
  mono: 'ui-monospace, "DejaVu Sans Mono", Menlo, Consolas, monospace',
};

/** A blank canvas's context. @param {number} width @param {number} height @param {CanvasRenderingContext2DSettings} [settings] */
export function surface(width, height, settings) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, width);
  canvas.height = Math.max(1, height);
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));
}

/**
 * Light text with a dark halo, centred on a point, in the context's font.
 * @param {CanvasRenderingContext2D} context @param {string} text @param {number} x @param {number} y
 */
export function drawCaption(context, text, x, y, halo = 3.5) {
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  Object.assign(context, { lineWidth: halo, strokeStyle: INK.halo, fillStyle: INK.label });
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

/**
 * An outline that shows on any ground: of a path, or of a box with its corners rounded.
 * @param {CanvasRenderingContext2D} context @param {import("../sync/plane.js").Rect | Path2D} shape
 * @param {string} color
 */
export function drawOutline(context, shape, color, thickness = 2) {
  const path = shape instanceof Path2D ? shape : new Path2D();
  if (!(shape instanceof Path2D)) {
    const { x, y, width, height } = shape;
    path.roundRect(x, y, width, height, Math.min(6, width / 6, height / 6));
  }
  context.save();
  Object.assign(context, { lineCap: "round", lineJoin: "round", lineWidth: thickness + 2 });
  context.strokeStyle = `rgb(20 16 12 / ${Math.min(0.6, thickness / 4)})`;
  context.stroke(path);
  Object.assign(context, { lineWidth: thickness, strokeStyle: color });
  context.stroke(path);
  context.restore();
}
