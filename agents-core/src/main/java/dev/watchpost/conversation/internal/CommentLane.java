package dev.watchpost.conversation.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.routing.RoutingHost;
import java.util.LinkedHashMap;
import java.util.Map;

/** What a behaviour document holds for the lane that moderates public comments: content, and a switch for each channel. */
record CommentLane(Content content, Map<String, Boolean> switches) {
    static final String NAME = "comment";

    /** A channel that is left out is on; one that the host does not declare is ignored. */
    static CommentLane read(Fields fields, RoutingHost host, boolean stored) {
        Fields channels = fields.get("channels").fields();
        if (stored) {
            channels.ignoreRest();
        }
        Map<String, Boolean> switches = new LinkedHashMap<>();
        host.channels()
                .forEach(channel ->
                        switches.put(channel, channels.get(channel).bool().orElse(true)));
        return new CommentLane(Content.read(fields), switches);
    }

    ObjectNode toJson() {
        return content.toJson().set("channels", Json.tree(switches));
    }
}
