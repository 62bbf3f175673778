// How to fill a screen with desks so that their sheets are as large as can be. Lengths are in rem.

export const GAP = 0.7;
const LARGEST_TYPE = 2.7;

/**
 * `beside` puts the name and the state next to the sheet, not above and below it.
 * @param {number} count @param {number} width @param {number} height
 * @returns {{columns: number, rows: number, beside: boolean, type: number}}
 */
export function arrange(count, width, height) {
  const ways = Array.from({ length: count }, (_, index) => index + 1).flatMap((columns) => {
    const rows = Math.ceil(count / columns);
    const [wide, tall] = [(width + GAP) / columns - GAP, (height + GAP) / rows - GAP];
    const stacked = Math.min(wide / 12, tall / 16.5, LARGEST_TYPE * 0.72);
    const beside = Math.min(wide / 22, tall / 10.5, LARGEST_TYPE);
    return [
      { beside: false, type: stacked, sheet: Math.min(wide - stacked, tall - 6 * stacked) },
      { beside: true, type: beside, sheet: Math.min(wide - 11.5 * beside, tall - beside) },
    ].map((way) => ({ columns, rows, ...way, merit: way.sheet ** 3 * way.type }));
  });
  return ways.reduce((best, way) => (way.merit > best.merit ? way : best));
}
