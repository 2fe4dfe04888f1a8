// Two people's edits of one thing.
import { html } from './html.js';
import { ApiError } from './api.js';
import { pretty, words } from './format.js';
import { useInView } from './ui.js';

/** Waits for a save. If somebody else's came first, reads theirs, which shows a form's draft where it clashes. */
export const orReread = (saving, reload) => saving.catch(async (error) => {
  if (error.status !== 409) throw error;
  await reload();
  throw new ApiError(409, { detail: 'Not saved: someone else changed this first. The page now shows their change, and keeps what you typed. Check it, and try again.' });
});

function Clash({ clash, label, show }) {
  const side = (heading, value, choice, choose) => html`<div class="stack tight">
    <small>${heading}</small>
    <pre tabindex="0">${show(value ?? '', clash.name) || '(empty)'}</pre>
    <div class="row"><button type="button" onClick=${choose}>${choice}</button></div>
  </div>`;
  return html`<section ref=${useInView(clash.name)} class="clash warn stack tight" role="alert">
    <h3>Someone else also changed “${label}”</h3>
    <div class="fields">
      ${side('Theirs, which is saved', clash.theirs, 'Use theirs', clash.takeTheirs)}
      ${side('Yours', clash.mine, 'Keep mine', clash.keepMine)}
    </div>
  </section>`;
}

/** Both sides of each field that clashes, to choose from. `labels` names the fields, and `show(value, name)` gives a value's text. */
export const Clashes = ({ clashes, labels = {}, show = pretty }) =>
  clashes.map((clash) => html`<${Clash} key=${clash.name} clash=${clash} label=${labels[clash.name] ?? words(clash.name)} show=${show} />`);
