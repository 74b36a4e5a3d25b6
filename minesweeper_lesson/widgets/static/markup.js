// data-do: a command. data-set: a setting. data-drawer: opens a panel. data-needs: what the
// engine must be able to do, or the element is hidden.

const MARKUP = `
<div class="ms-above">
<div class="ms-bar">
  <span class="ms-display ms-counter" role="img" title="Mines left"></span>
  <button type="button" data-do="new">New game</button>
  <span class="ms-display" role="timer" title="Seconds"></span>
  <button type="button" data-set="flag_mode" data-needs="mark">Flag mode</button>
  <button type="button" data-do="hint">Hint</button>
  <button type="button" data-set="odds" title="Show each cell's chance of being a mine">Odds</button>
  <select class="ms-size" aria-label="Size"></select>
  <button type="button" data-do="back" data-needs="back">Previous game</button>
</div>
<div class="ms-messages">
  <div class="ms-status" role="status"></div>
  <div class="ms-kernel" role="alert"></div>
  <div class="ms-warning" role="alert"></div>
  <div class="ms-notice" role="alert"></div>
</div>
</div>
<div class="ms-below">
  <div class="ms-trouble"></div>
  <div class="ms-menu">
    <button type="button" data-do="undo" data-needs="history">Undo</button>
    <button type="button" data-do="restart" data-needs="layout" title="The same mines again">Restart</button>
    <button type="button" data-drawer="replay" data-needs="history">Replay</button>
    <button type="button" data-drawer="saves" data-needs="records">Saves</button>
    <button type="button" data-drawer="share" data-needs="records">Share</button>
    <button type="button" data-drawer="times" data-needs="records">Best times</button>
    <button type="button" data-drawer="options">Options</button>
  </div>
</div>`;

const PANELS = `
  <div data-panel="options">
    <form data-form="custom" novalidate>
      <div>
        <label>Rows <input name="rows" inputmode="numeric" size="4"></label>
        <label>Columns <input name="cols" inputmode="numeric" size="4"></label>
        <label>Mines <input name="mines" inputmode="numeric" size="5"></label>
        <button>Start with these</button>
      </div>
    </form>
    <div>
      <label data-needs="no_guess"><input type="checkbox" data-set="no_guess"> No guessing</label>
      <label data-needs="rules">First click
        <select data-set="first_click">
          <option value="opening">opens an area</option>
          <option value="safe">is safe</option>
          <option value="any">may be a mine</option>
        </select>
      </label>
    </div>
    <div data-needs="rules">
      <label><input type="checkbox" data-set="question_marks"> Question marks</label>
      <label><input type="checkbox" data-set="win_needs_flags"> A win needs all flags</label>
    </div>
    <p class="ms-other-rules" aria-live="polite"></p>
    <div>
      <label data-needs="drawn">Look
        <select data-set="look"><option>modern</option><option>classic</option></select>
      </label>
      <label><input type="checkbox" data-set="sound"> Sound</label>
      <label data-needs="layout"><input type="checkbox" data-set="xray"> X-ray</label>
    </div>
    <p>Right click or a long press marks. A click on a number chords. On the keyboard, the arrows
      move, Space opens, F marks, H hints, U undoes and N starts a new game.</p>
  </div>
  <div data-panel="replay">
    <div>
      <button type="button" data-step="-1">Back</button>
      <input type="range" min="0" aria-label="Move">
      <button type="button" data-step="1">Forward</button>
      <span class="ms-step" aria-live="polite"></span>
    </div>
  </div>
  <div data-panel="saves">
    <div><button type="button" data-do="save">Save this game</button></div>
    <form data-form="resume">
      <div>
        <label>Saved game <select name="name"></select></label>
        <button>Resume</button>
        <button value="delete">Delete</button>
      </div>
    </form>
    <form data-form="back">
      <div><label>Earlier game <select name="index"></select></label> <button>Bring it back</button></div>
    </form>
  </div>
  <div data-panel="share">
    <div>
      <label>This board
        <input class="ms-code" readonly size="32" placeholder="Its code appears when the game ends">
      </label>
    </div>
    <form data-form="code">
      <div>
        <label>A friend's code <input name="code" size="32" autocomplete="off" spellcheck="false"></label>
        <button>Play it</button>
      </div>
    </form>
  </div>
  <div data-panel="times">
    <form data-form="set">
      <div>
        <input type="hidden" name="name" value="name">
        <label>Your name <input data-set="name" name="value" maxlength="40"></label>
        <button>Use this name</button>
      </div>
    </form>
    <p class="ms-naming"></p>
    <table>
      <caption></caption>
      <thead><tr><th>Place</th><th>Name</th><th>Seconds</th><th>3BV</th><th>Day</th></tr></thead>
      <tbody></tbody>
    </table>
    <form data-form="rename">
      <div>
        <label>Win <select name="place"></select></label>
        <label>Won by <input name="name" maxlength="40" size="14" autocomplete="off"></label>
        <button>Name this win</button>
      </div>
    </form>
    <p class="ms-aside"></p>
  </div>`;
