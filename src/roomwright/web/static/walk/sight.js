/**
 * Whether a straight line between two points crosses no blocked square. The squares that its
 * ends lie in do not count.
 * @param {(x: number, y: number) => boolean} isBlocked
 * @param {number} fromX
 * @param {number} fromY
 * @param {number} toX
 * @param {number} toY
 */
export function inSight(isBlocked, fromX, fromY, toX, toY) {
  let [x, y] = [Math.floor(fromX), Math.floor(fromY)];
  const [dx, dy] = [toX - fromX, toY - fromY];
  const crossings = Math.abs(Math.floor(toX) - x) + Math.abs(Math.floor(toY) - y);
  let nextX = dx ? (x + (dx > 0 ? 1 : 0) - fromX) / dx : Number.POSITIVE_INFINITY;
  let nextY = dy ? (y + (dy > 0 ? 1 : 0) - fromY) / dy : Number.POSITIVE_INFINITY;
  for (let crossed = 1; crossed < crossings; crossed++) {
    if (nextX < nextY) {
      x += Math.sign(dx);
      nextX += 1 / Math.abs(dx);
    } else {
      y += Math.sign(dy);
      nextY += 1 / Math.abs(dy);
    }
    if (isBlocked(x, y)) return false;
  }
  return true;
}
