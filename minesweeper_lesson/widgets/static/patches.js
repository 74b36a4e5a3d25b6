// The whole board is sent once. After that, each command is answered by a numbered patch.

/** The model's board, with the latest patch applied. */
function boardOf(model) {
  const [board, patch] = [model.get("board"), model.get("patch")];
  if (patch.serial !== board.serial + 1) return board;
  Object.assign(board, patch.whole, { serial: patch.serial });
  for (const [layer, spans] of Object.entries(patch.spans)) {
    for (const [row, col, values] of spans) {
      const line = board[layer][row]; // a string or an array
      board[layer][row] = line.slice(0, col).concat(values, line.slice(col + values.length));
    }
  }
  return board;
}

/** Jupyter's server drops messages when they come too fast. */
function hasMissedPatch(model) {
  return boardOf(model).serial < model.get("patch").serial;
}

/** The indexes of the cells that may differ from those of that serial number, or null for all. */
function touchedSince(serial, model) {
  const [board, patch] = [boardOf(model), model.get("patch")];
  if (serial === board.serial) return [];
  if (serial + 1 !== board.serial || board.serial !== patch.serial) return null;
  if (["view", "odds", "xray"].some((layer) => layer in patch.whole)) return null;
  const cols = board.view[0].length;
  const indexes = ([row, col, values]) => Array.from(values, (_, step) => row * cols + col + step);
  return Object.values(patch.spans).flat().flatMap(indexes);
}
