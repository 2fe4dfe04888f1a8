// The lane that moderates public comments. Triggers wake it, so it has content and switches, and no rule.
import { html } from '../../../lib/html.js';
import { Chip } from '../../../lib/ui.js';
import { Switch } from '../../../lib/forms.js';
import { useCanvas } from './config.js';
import { Icon } from './icons.js';
import { ContentButton } from './parts.js';

export function CommentLane() {
  const { config, editable, apply } = useCanvas();
  const lane = config.document.lanes.comment;
  const set = (channel, on) =>
    apply(`Moderation is ${on ? 'on' : 'off'} for ${channel}`, (document) => (document.lanes.comment.channels[channel] = on));
  return html`<section class="flow" aria-label="Comment lane">
    <div class="stop" data-kind="entry">
      <span class="joint"><${Icon} name="message" /></span>
      <div><h3>A public comment arrives</h3><small>by one of the agent's triggers</small></div>
    </div>
    <div class="stop" data-kind="lane">
      <span class="joint"><${Icon} name="down" /></span>
      <div class="node">
        <header><div><h3>Comment moderation</h3> <code>comment</code></div></header>
        <small>No rule: every comment comes here, and no direct message can.</small>
        <div class="switches">${Object.entries(lane.channels).map(([channel, on]) => html`<span class="row">
          ${editable
            ? html`<${Switch} label="Moderate comments on ${channel}" checked=${on} onChange=${(next) => set(channel, next)} />`
            : html`<${Chip} tone=${on ? 'good' : 'plain'}>${on ? 'On' : 'Off'}<//>`}${channel}
        </span>`)}</div>
        <footer><${ContentButton} label="the comment lane" place=${{ lane: 'comment' }} content=${lane} blank="No policy yet" /></footer>
      </div>
      <div class="lane"><ul aria-label="Its only outcomes">
        ${['Delete it', 'Escalate to a person', 'Leave it'].map((outcome) => html`<li class="fork"><span class="outcome"><${Icon} name="lock" />${outcome}</span></li>`)}
      </ul></div>
    </div>
  </section>`;
}
