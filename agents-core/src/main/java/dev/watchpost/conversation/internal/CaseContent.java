package dev.watchpost.conversation.internal;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.watchpost.internal.Slugs;
import dev.watchpost.internal.document.Fields;
import java.util.Collections;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a behaviour document holds for one case.
 *
 * @param agent the agent that answers in this case; if null, the one that the host declared for it, or else its own
 */
record CaseContent(Content content, @Nullable String agent, SortedMap<String, Content> branches) {
    static final CaseContent NONE = new CaseContent(Content.NONE, null, Collections.emptySortedMap());

    static CaseContent read(Fields fields) {
        SortedMap<String, Content> branches = new TreeMap<>();
        fields.get("branches").entries().forEach((key, value) -> branches.put(key, Content.read(value.fields())));
        String agent =
                fields.get("agent").parsed(slug -> Slugs.checked("agent", slug)).orElse(null);
        return new CaseContent(Content.read(fields), agent, branches);
    }

    Content inheriting(Content company, @Nullable String branchKey) {
        Content branch = branchKey == null ? Content.NONE : branches.getOrDefault(branchKey, Content.NONE);
        return company.overlaidWith(content).overlaidWith(branch);
    }

    ObjectNode toJson() {
        ObjectNode json = content.toJson();
        if (agent != null) {
            json.put("agent", agent);
        }
        branches.forEach((key, branch) -> json.withObjectProperty("branches").set(key, branch.toJson()));
        return json;
    }
}
