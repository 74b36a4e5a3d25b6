const NEAR = 24; // pixels

/** Whether a mouse event is on this GridBox, or misses it by a little. */
function isNearGrid(event, box) {
  if (!box) return false;
  if (box.contains(event.target)) return true;
  // Whatever else is there, such as a menu or another panel, keeps its own events.
  if (!(box.closest(".jp-Cell") ?? box.getRootNode()).contains(event.target)) return false;
  if (event.target.closest("input")) return false;
  const last = box.lastElementChild?.getBoundingClientRect();
  if (!last?.width) return false;
  // The GridBox can be wider than its cells, or scroll over more of them.
  const { left, top, right, bottom } = box.getBoundingClientRect();
  const within = (at, least, most) => least - NEAR <= at && at <= most + NEAR;
  return within(event.x, left, Math.min(right, last.right)) && within(event.y, top, bottom);
}
