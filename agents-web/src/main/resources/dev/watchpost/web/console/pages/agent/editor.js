import { html } from '../../lib/html.js';
import { useEveryItem } from '../../lib/api.js';
import { filledIn, parseJson, pretty } from '../../lib/format.js';
import { Field, Form, useFields } from '../../lib/forms.js';
import { Loaded } from '../../lib/ui.js';
import { UsedSlug } from './used-slug.js';
import { Checks, completed, useBench } from './workbench/bench.js';
import { WatchQueries } from './workbench/queries.js';
import { TryEdit } from './workbench/try-edit.js';

function Tools({ value, onChange }) {
  const tools = useEveryItem('tools');
  const toggle = (name) => onChange(value.includes(name) ? value.filter((each) => each !== name) : [...value, name]);
  return html`<fieldset><legend>Tools</legend><${Loaded} of=${tools}>${(all) => html`<div class="checks">
    ${[...new Set([...all.map((tool) => tool.group), ...value])].sort().map((name) => html`
      <label class="check" title=${all.find((tool) => tool.name === name)?.description}>
        <input type="checkbox" checked=${value.includes(name)} onChange=${() => toggle(name)} /><code>${name}</code>
      </label>`)}
    ${!all.length && html`<p class="muted">The runtime has no tools.</p>`}
  </div>`}<//></fieldset>`;
}

/** The fields of an agent file. Triggers have a tab of their own, and what has no control here is edited as JSON. */
export default function Editor({ definition, submit, onSave }) {
  const { id, name, description, status, channel, model, instructions, tools, watch, triggers, ...rest } = definition;
  const [values, bind, , draft] = useFields({ id, name, description, status, channel, model, instructions, tools, watch, rest: pretty(rest) }, `agent/${id ?? '+'}`);
  const bench = useBench(definition, () => {
    const { rest: others, ...fields } = values;
    const typed = { ...parseJson('“Other settings”', others.trim() || '{}'), ...filledIn(fields), watch: fields.watch.map(filledIn), triggers };
    return id ? typed : completed(typed);
  });
  const save = () => bench.checked().then(onSave);
  return html`<${Form} submit=${submit} draft=${draft} labels=${{ rest: 'Other settings', watch: 'Watch queries' }} onSubmit=${save}>
    <div class="fields">
      <${Field} label="Name" ...${bind('name')} />
      <${Field} label="Slug" code required readonly=${Boolean(id)} hint="Its tags and memory are filed under this, so it never changes." ...${bind('id')} />
      <${Field} label="Status" options=${['active', 'shadow', 'paused']} ...${bind('status')} />
    </div>
    ${!id && html`<${UsedSlug} slug=${values.id} />`}
    <${Field} label="Description" ...${bind('description')} />
    <div class="fields">
      <${Field} label="Channel" placeholder="#support-alerts" ...${bind('channel')} />
      <${Field} label="Model" hint="Empty for the default; “none” to alert straight from the watch queries." ...${bind('model')} />
    </div>
    <${Field} label="Instructions" rows="10" ...${bind('instructions')} />
    <${Tools} ...${bind('tools')} />
    <${WatchQueries} bench=${bench} ...${bind('watch')} />
    <${Field} label="Other settings" hint="Limits, budget, skills, flags and the other fields of an agent file, as JSON." rows="8" code ...${bind('rest')} />
    ${id && html`<${TryEdit} slug=${id} bench=${bench} />`}
    <${Checks} bench=${bench} isNew=${!id} bind=${bind} />
  <//>`;
}
