package dev.watchpost.agent.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.agent.ApprovalPolicy;
import dev.watchpost.internal.Durations;
import dev.watchpost.internal.Json;
import dev.watchpost.internal.document.Fields;
import dev.watchpost.internal.document.Value;
import java.util.function.UnaryOperator;

/** The {@code approval} block of an agent or workflow. */
public final class PolicyCodec {
    private PolicyCodec() {}

    public static ApprovalPolicy read(Value block) {
        Fields fields = block.fields();
        ApprovalPolicy policy =
                ApprovalPolicy.defaults().withApprovers(fields.get("approvers").names(UnaryOperator.identity()));
        policy = fields.get("channel").applyTo(policy, Value::text, ApprovalPolicy::withChannel);
        return fields.get("timeout").applyTo(policy, Value::duration, ApprovalPolicy::withTimeout);
    }

    public static ObjectNode write(ApprovalPolicy policy) {
        ObjectNode json = Json.object().set("approvers", Json.tree(policy.approvers()));
        policy.channel().ifPresent(channel -> json.put("channel", channel));
        return json.put("timeout", Durations.format(policy.timeout()));
    }
}
