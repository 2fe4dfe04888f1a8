import { html } from '../lib/html.js';
import { path, useGet } from '../lib/api.js';
import { Loaded, PageHeader, Tabs } from '../lib/ui.js';
import { Status } from './agent/badges.js';
import Actions from './agent/actions.js';
import Activity from './agent/activity.js';
import Behaviour from './agent/behaviour.js';
import Chat from './agent/chat.js';
import Definition from './agent/definition.js';
import Feedback from './agent/feedback.js';
import History from './agent/history.js';
import Memory from './agent/memory.js';
import Triggers from './agent/triggers.js';

// Each is given the agent as the API describes it, and a function that reads it again.
const TABS = {
  activity: ['Activity', Activity],
  behaviour: ['Behaviour', Behaviour],
  chat: ['Chat', Chat],
  triggers: ['Triggers', Triggers],
  memory: ['Memory', Memory],
  feedback: ['Feedback', Feedback],
  definition: ['Definition', Definition],
  history: ['History', History],
};

const tabsOf = (agent) => Object.entries(TABS).filter(([name]) => name !== 'behaviour' || agent.conversational);

export default function Agent({ slug, tab, query }) {
  const loaded = useGet(path`agents/${slug}`);
  const current = Object.hasOwn(TABS, tab) ? tab : 'activity';
  const href = (name) => path`#/agents/${slug}/${name}`;
  return html`<${Loaded} of=${loaded}>${(agent) => html`
    <${PageHeader} title=${agent.definition.name} lead=${agent.bio} back=${['#/agents', 'Agents']} badge=${html`<${Status} agent=${agent} />`}>
      <${Actions} agent=${agent} reload=${loaded.reload} />
    <//>
    <${Tabs} current=${href(current)} tabs=${tabsOf(agent).map(([name, [label]]) => [href(name), label])} />
    <${TABS[current][1]} agent=${agent} query=${query} reload=${loaded.reload} />`}<//>`;
}
