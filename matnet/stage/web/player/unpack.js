/** Reads the bytes that packing.py writes. */

/**
 * @param {ArrayBuffer} buffer
 * @returns {any} The header, with its arrays in place.
 */
export function unpack(buffer) {
  const length = new DataView(buffer).getUint32(0, true);
  const header = new TextDecoder().decode(new Uint8Array(buffer, 4, length));
  const start = 4 + length;
  /** @type {(place: number[]) => Float64Array} A place is an offset and a size. */
  const numbers = ([offset, size]) => new Float64Array(buffer, start + offset, size);
  /** @param {string} text A place, then the number of columns. */
  const matrix = (text) => {
    const place = text.split(",").map(Number);
    return { values: numbers(place), columns: place[2] };
  };
  return JSON.parse(header, (_, value) => {
    if (value?.$numbers) return numbers(value.$numbers);
    if (value?.$matrices) return value.$matrices.split(";").map(matrix);
    if (value?.$bytes) return new Int8Array(buffer, start + value.$bytes[0], value.$bytes[1]);
    return value;
  });
}

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
