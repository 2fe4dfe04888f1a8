package dev.watchpost.agent;

import dev.watchpost.internal.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who is asked for approval, where, and for how long. Immutable. */
public final class ApprovalPolicy {
    private static final ApprovalPolicy DEFAULTS = new ApprovalPolicy(List.of(), null, Duration.ofDays(3));

    private final List<String> approvers;
    private final @Nullable String channel;
    private final Duration timeout;

    private ApprovalPolicy(List<String> approvers, @Nullable String channel, Duration timeout) {
        this.approvers = approvers;
        this.channel = channel;
        this.timeout = timeout;
    }

    /** No approvers, the owner's channel, and 72 hours. */
    public static ApprovalPolicy defaults() {
        return DEFAULTS;
    }

    /** This policy with other {@link #approvers}. */
    public ApprovalPolicy withApprovers(List<String> approvers) {
        return new ApprovalPolicy(List.copyOf(approvers), channel, timeout);
    }

    /** This policy with another {@link #channel}. */
    public ApprovalPolicy withChannel(String channel) {
        return new ApprovalPolicy(approvers, channel, timeout);
    }

    /** This policy with another {@link #timeout}, which must be longer than zero. */
    public ApprovalPolicy withTimeout(Duration timeout) {
        return new ApprovalPolicy(approvers, channel, Durations.positive("timeout", timeout));
    }

    /** Who may press a request's buttons, as the notifier names people. With none, it has no buttons. */
    public List<String> approvers() {
        return approvers;
    }

    /** Where requests are posted; if empty, in the agent's or workflow's channel, or else the operators'. */
    public Optional<String> channel() {
        return Optional.ofNullable(channel);
    }

    /** How long a request waits before it counts as rejected. */
    public Duration timeout() {
        return timeout;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ApprovalPolicy that
                && approvers.equals(that.approvers)
                && Objects.equals(channel, that.channel)
                && timeout.equals(that.timeout);
    }

    @Override
    public int hashCode() {
        return Objects.hash(approvers, channel, timeout);
    }
}
