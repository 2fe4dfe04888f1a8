package dev.watchpost.testkit;

import dev.watchpost.alert.AlertResult;
import dev.watchpost.alert.Alerter;
import dev.watchpost.error.InvalidInputException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The alerter of a {@link FakeToolContext}: everything is posted at once, and once. */
final class RecordingAlerter implements Alerter {
    private final String namespace;
    private final Map<List<String>, FakeToolContext.RaisedAlert> raised = new LinkedHashMap<>();
    private final Map<String, FakeToolContext.Post> posted = new LinkedHashMap<>();

    RecordingAlerter(String agent) {
        namespace = agent + "/";
    }

    @Override
    public synchronized AlertResult alert(String subject, String tag, String title, String summary) {
        FakeToolContext.RaisedAlert alert;
        try {
            alert = new FakeToolContext.RaisedAlert(subject, qualified(tag), title, summary);
        } catch (InvalidInputException e) {
            return AlertResult.of(AlertResult.Outcome.TAG_REFUSED, String.valueOf(e.getMessage()));
        }
        return raised.putIfAbsent(List.of(subject, alert.tag()), alert) == null
                ? AlertResult.posted("alert-" + raised.size())
                : AlertResult.of(AlertResult.Outcome.ALREADY_TAGGED, "");
    }

    @Override
    public synchronized Set<String> tagged(String tag, Collection<String> subjects) {
        String qualified = qualified(tag);
        return subjects.stream()
                .filter(subject -> raised.containsKey(List.of(subject, qualified)))
                .collect(Collectors.toSet());
    }

    @Override
    public synchronized AlertResult post(String channel, String markdown, String idempotencyKey) {
        posted.putIfAbsent(idempotencyKey, new FakeToolContext.Post(channel, markdown));
        return AlertResult.posted("post-" + idempotencyKey);
    }

    synchronized List<FakeToolContext.RaisedAlert> raised() {
        return List.copyOf(raised.values());
    }

    synchronized List<FakeToolContext.Post> posted() {
        return List.copyOf(posted.values());
    }

    private String qualified(String tag) {
        if (tag.contains("/") && !tag.startsWith(namespace)) {
            throw new InvalidInputException("tag", "must be a flag key, bare or after " + namespace);
        }
        return tag.contains("/") ? tag : namespace + tag;
    }
}
