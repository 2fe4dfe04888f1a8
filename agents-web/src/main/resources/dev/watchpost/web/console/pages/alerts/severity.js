import { html } from '../../lib/html.js';
import { Chip } from '../../lib/ui.js';

const TONES = { info: 'outline', warning: 'warn', critical: 'bad' };

export const Severity = ({ value = 'warning' }) => html`<${Chip} value=${value} tone=${TONES[value]} title="Severity" />`;
