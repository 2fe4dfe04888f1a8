import { html, useState } from '../../lib/html.js';
import { api, path, useIsOperator } from '../../lib/api.js';
import { Field, Form, useFields } from '../../lib/forms.js';
import { Card, Empty } from '../../lib/ui.js';
import { LiveRun } from '../run/live-run.js';

export default function Chat({ agent }) {
  const [turns, setTurns] = useState([]);
  const [{ message }, bind, , draft] = useFields({}, `agent/${agent.slug}/chat`);
  const send = async () => {
    const run = await api('POST', path`agents/${agent.slug}/runs`, { input: { message } });
    setTurns((earlier) => [...earlier, { message, id: run.id }]);
  };
  if (!useIsOperator()) return html`<${Card}><${Empty} title="For operators">A message starts a run, which a viewer may not do.<//><//>`;
  if (agent.definition.model === 'none') {
    return html`<${Card}><${Empty} title="It has no model to talk to">This agent turns the rows of its watch queries into alerts. Use Run now instead.<//><//>`;
  }
  const onlyIfNew = agent.definition.watch.length ? ' Its model is called only if its watch queries find something new.' : '';
  return html`
    ${turns.map((turn) => html`<div key=${turn.id} class="stack tight"><p class="bubble prose">${turn.message}</p><${LiveRun} id=${turn.id} /></div>`)}
    <${Card}><${Form} submit="Send" draft=${draft} onSubmit=${send}>
      <${Field} label="Message" rows="3" required ...${bind('message')}
        hint="Each message starts a real run of its own, which may use the agent's tools and post alerts.${onlyIfNew}" />
    <//><//>`;
}
