import { html } from '../lib/html.js';
import { Card, Empty, PageHeader } from '../lib/ui.js';

export default () => html`
  <${PageHeader} title="Not found" />
  <${Card}><${Empty} title="The console has no such page"><a href="#/">Go to the overview</a><//><//>`;
