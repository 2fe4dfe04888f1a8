package dev.watchpost.routing;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.routing.RoutingCase.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the host application declares, and no operator can edit: channels, built-in cases and lanes. Immutable. */
public final class RoutingHost {
    private final Map<String, Boolean> identifiesStaffByChannel;
    private final List<RoutingCase> builtIns;
    private final Map<String, String> traceNames;
    private final List<String> lanes;

    private RoutingHost(Builder builder, RoutingCase fallback) {
        this.identifiesStaffByChannel = new LinkedHashMap<>(builder.identifiesStaffByChannel);
        this.builtIns =
                Stream.concat(builder.builtIns.stream(), Stream.of(fallback)).toList();
        this.traceNames = Map.copyOf(builder.traceNames);
        this.lanes = List.copyOf(builder.lanes);
    }

    /** Starts a declaration, which needs at least one channel and a fallback. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * The channels {@code whatsapp}, which knows staff, and {@code instagram}; the cases {@code internal} for staff on
     * WhatsApp, {@code jobSeeker}, which the model detects, and the fallback {@code client}, which runs record as
     * {@code external}; and the lane {@code comment}.
     */
    public static RoutingHost preset() {
        return builder()
                .staffChannel("whatsapp")
                .channel("instagram")
                .builtIn(
                        "internal",
                        "Staff",
                        new RoutingPredicate.ChannelIs("whatsapp"),
                        new RoutingPredicate.SenderIsStaff())
                .modelDetected("jobSeeker", "Job seeker")
                .fallback("client", "Client")
                .traceName("client", "external")
                .lane("comment")
                .build();
    }

    /** The channels, in the order declared. */
    public List<String> channels() {
        return List.copyOf(identifiesStaffByChannel.keySet());
    }

    /** Whether a sender on this channel can be found in the host's directory. */
    public boolean identifiesStaff(String channel) {
        return identifiesStaffByChannel.getOrDefault(channel, false);
    }

    /** The built-in cases as they are before any edit, with the fallback last. */
    public List<RoutingCase> builtIns() {
        return builtIns;
    }

    /** The lanes: work that triggers wake, and that no message can be routed to. */
    public List<String> lanes() {
        return lanes;
    }

    /** What a run's record calls a case: its key, unless the host declared another name. */
    public String traceName(String caseKey) {
        return traceNames.getOrDefault(caseKey, caseKey);
    }

    /** The only kind that a case with this key may have. */
    Kind kindOf(String key) {
        return builtIns.stream()
                .filter(builtIn -> builtIn.key().equals(key))
                .map(RoutingCase::kind)
                .findFirst()
                .orElse(Kind.CUSTOM);
    }

    boolean isTraceName(String key) {
        return traceNames.containsValue(key) && kindOf(key) == Kind.CUSTOM;
    }

    /** Whether the channel alone leaves it open that a rule holds. */
    boolean canHold(List<RoutingPredicate> rule, String channel) {
        return rule.stream()
                .allMatch(predicate -> predicate instanceof RoutingPredicate.ChannelIs is
                        ? is.channel().equals(channel) && identifiesStaffByChannel.containsKey(channel)
                        : !(predicate instanceof RoutingPredicate.SenderIsStaff) || identifiesStaff(channel));
    }

    /** Builds a {@link RoutingHost}. Not thread-safe. */
    public static final class Builder {
        private final Map<String, Boolean> identifiesStaffByChannel = new LinkedHashMap<>();
        private final List<RoutingCase> builtIns = new ArrayList<>();
        private final Map<String, String> traceNames = new HashMap<>();
        private final List<String> lanes = new ArrayList<>();
        private @Nullable RoutingCase fallback;

        private Builder() {}

        /** Adds a channel on which nobody counts as staff. */
        public Builder channel(String name) {
            return channel(name, false);
        }

        /** Adds a channel whose senders can be found in the host's directory. */
        public Builder staffChannel(String name) {
            return channel(name, true);
        }

        private Builder channel(String name, boolean identifiesStaff) {
            if (name.isBlank() || identifiesStaffByChannel.putIfAbsent(name, identifiesStaff) != null) {
                throw new InvalidInputException("channel", "\"" + name + "\" is blank or declared twice");
            }
            return this;
        }

        /** Adds a case with the rule that it starts with. Cases start in the order added. */
        public Builder builtIn(String key, String label, RoutingPredicate... rule) {
            builtIns.add(new RoutingCase(key, label, Kind.BUILT_IN, true, List.of(rule), List.of()));
            return this;
        }

        /** Adds a case that the model recognises, and that the router skips. */
        public Builder modelDetected(String key, String label) {
            builtIns.add(new RoutingCase(key, label, Kind.MODEL_DETECTED, true, List.of(), List.of()));
            return this;
        }

        /** Sets the case that takes what no other does. */
        public Builder fallback(String key, String label) {
            fallback = new RoutingCase(key, label, Kind.FALLBACK, true, List.of(), List.of());
            return this;
        }

        /** Sets what runs record for a built-in case in place of its key, and reserves that name. */
        public Builder traceName(String caseKey, String name) {
            traceNames.put(caseKey, name);
            return this;
        }

        /** Reserves a lane's name. */
        public Builder lane(String name) {
            lanes.add(name);
            return this;
        }

        /**
         * The declaration.
         *
         * @throws InvalidInputException if a channel or the fallback is missing, or the built-ins are not a valid document
         */
        public RoutingHost build() {
            if (identifiesStaffByChannel.isEmpty()) {
                throw new InvalidInputException("channel", "declare at least one");
            }
            if (fallback == null) {
                throw new InvalidInputException("fallback", "is required");
            }
            RoutingHost host = new RoutingHost(this, fallback);
            for (String key : traceNames.keySet()) {
                if (host.kindOf(key) == Kind.CUSTOM) {
                    throw new InvalidInputException("traceName", "\"" + key + "\" is not a built-in case");
                }
            }
            RoutingConfig.fromJson(RoutingConfig.defaults(host).toJson(), host);
            return host;
        }
    }
}
