package dev.watchpost.conversation.internal;

import dev.watchpost.conversation.BehaviourVersion;
import dev.watchpost.run.internal.session.RunSession;
import java.util.LinkedHashMap;
import java.util.Map;

/** The labels that turns and comments put on their runs. */
final class Labels {
    static final String CASE = "case";
    static final String BRANCH = "branch";
    static final String ANSWERED_BY = "answered_by";
    static final String ACTION = "action";

    private Labels() {}

    static Map<String, String> of(String caseName, BehaviourVersion behaviour) {
        Map<String, String> labels = new LinkedHashMap<>();
        labels.put(CASE, caseName);
        labels.put("behaviour_version", String.valueOf(behaviour.version()));
        labels.put("prompt_version", behaviour.behaviour().promptVersion());
        return labels;
    }

    /** Commits the labels together with the steps noted so far. */
    static void add(RunSession session, Map<String, String> labels) {
        session.change(tx -> session.addLabels(tx, labels));
    }
}
