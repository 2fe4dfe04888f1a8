import { html } from '../../../lib/html.js';
import { useAction, useGet } from '../../../lib/api.js';
import { filledIn } from '../../../lib/format.js';
import { Field } from '../../../lib/forms.js';
import { Preview } from './preview.js';
import { exampleOn, Views } from './views.js';

const REARMING = [['', 'Never'], ['when_clear', 'After it has left the query'], ['on_resolve', 'After its alert is resolved'], ['1d', 'After a day'], ['7d', 'After a week']];

function Query({ query, index, example, bench, onChange, onRemove }) {
  const bind = (name) => ({ value: query[name], onChange: (text) => onChange({ ...query, [name]: text }) });
  const run = useAction(() => bench.preview(index, query));
  const preview = bench.previews[index];
  const rearming = REARMING.some(([value]) => value === (query.rearm ?? '')) ? REARMING : [...REARMING, [query.rearm, `After ${query.rearm}`]];
  const chooseRearm = (rearm) => onChange({ ...query, rearm, clear_for: undefined });
  const runOnControlEnter = (event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && run.run();
  return html`<fieldset class="stack tight inset" aria-label="Watch query ${index + 1}">
    <div class="fields">
      <${Field} label="Watch tag" code required hint="Names the finding. A ticket is alerted on once for each tag." ...${bind('tag')} />
      <${Field} label="Alert title" hint="{title} stands for the row's column of that name." ...${bind('title')} />
    </div>
    <${Field} label="SQL" rows=${Math.min(24, Math.max(7, (query.sql ?? '').split('\n').length + 2))} code required hint="One SELECT, with the ticket's id in a column named subject." onKeyDown=${runOnControlEnter} ...${bind('sql')} />
    <div class="row">
      <button type="button" disabled=${!query.sql?.trim()} aria-busy=${run.busy} title="Ctrl+Enter" onClick=${() => run.run()}>Preview</button>
      ${example && !query.sql?.trim() && html`<button type="button" onClick=${() => onChange({ ...filledIn(example), ...filledIn(query), sql: example.sql })}>Use an example</button>`}
      <button type="button" class="quiet last" onClick=${onRemove}>Remove query</button>
    </div>
    ${preview && html`<${Preview} preview=${preview} isStale=${JSON.stringify(preview.query) !== JSON.stringify(filledIn(query))} agent=${bench.agent} />`}
    <details>
      <summary>Text, waiting and alerting again</summary>
      <div class="fields">
        <${Field} label="Alert text" ...${bind('summary')} />
        <${Field} label="Must match for" hint="Before it is alerted on, as in 15m" ...${bind('for')} />
        <${Field} label="Alert on a ticket again" options=${rearming} value=${query.rearm} onChange=${chooseRearm} />
        ${query.rearm === 'when_clear' && html`<${Field} label="Must stay out for" hint="So that flapping is one episode" ...${bind('clear_for')} />`}
      </div>
    </details>
  </fieldset>`;
}

function Queries({ value, onChange, bench }) {
  const views = useGet('views');
  const example = views.data && exampleOn(views.data.items);
  const remove = (i) => {
    bench.forget(i);
    onChange(value.toSpliced(i, 1));
  };
  return html`<div class="with-side">
    <div class="stack">${value.map((query, i) => html`
      <${Query} query=${query} index=${i} example=${example} bench=${bench} onChange=${(changed) => onChange(value.with(i, changed))} onRemove=${() => remove(i)} />`)}</div>
    <${Views} views=${views} />
  </div>`;
}

export const WatchQueries = ({ value, onChange, bench }) => html`
  ${value.length > 0 && html`<${Queries} value=${value} onChange=${onChange} bench=${bench} />`}
  <div class="row">
    <button type="button" onClick=${() => onChange([...value, {}])}>Add a watch query</button>
    <small>SQL that finds the tickets to alert on. A model, if there is one, is called only for new rows.</small>
  </div>`;
