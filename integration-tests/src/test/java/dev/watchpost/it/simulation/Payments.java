package dev.watchpost.it.simulation;

import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.Usage;
import dev.watchpost.testkit.Faults;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The provider's bill: every reply that reached a node, what it was about, and whether a fault had spoiled it. */
final class Payments implements ChatModel {
    /**
     * What a reply can be about: a watch row or, for an agent with none, an event or its scans.
     *
     * @param subject empty for a scan with no rows
     */
    record Topic(String agent, String subject, String content) {}

    /**
     * @param number is given as the reply's input tokens, by which it can be found in the store
     * @param garbled whether it came as an error
     */
    record Reply(int number, List<Topic> topics, int turn, boolean spoiled, boolean garbled) {}

    private final ChatModel faulty;
    private final List<Reply> replies = new ArrayList<>();
    private ChatReply written;

    Payments(HonestModel model, Faults faults) {
        faulty = faults.model(request -> written = model.chat(request));
    }

    @Override
    public ChatReply chat(ChatRequest request) {
        Question question = Question.of(request);
        try {
            ChatReply reply = faulty.chat(request);
            boolean spoiled = !reply.equals(written) || reply.message().text().equals(HonestModel.GIVING_UP);
            int number = bill(question, spoiled, false);
            return ChatReply.of(reply.message(), reply.stopReason(), new Usage(number, 0, 0, 1));
        } catch (ModelException e) {
            if (e.getMessage().endsWith("garbage")) {
                bill(question, true, true);
            }
            throw e;
        }
    }

    private int bill(Question question, boolean spoiled, boolean garbled) {
        List<Topic> topics = question.watchRows().isEmpty()
                ? List.of(new Topic(question.agent(), question.eventSubject(), question.eventId()))
                : question.watchRows().stream()
                        .map(row ->
                                new Topic(question.agent(), row.path("subject").asText(), row.toString()))
                        .toList();
        replies.add(new Reply(replies.size() + 1, topics, question.turn(), spoiled, garbled));
        return replies.size();
    }

    List<Reply> replies() {
        return List.copyOf(replies);
    }

    /**
     * How often each topic was paid for. Carrying a conversation on is the same payment, and going back to a point that
     * has been answered is another.
     *
     * @param lost the numbers of replies that never reached the store, which no runtime can count
     */
    Map<Topic, Integer> timesPaid(Set<Integer> lost) {
        Map<Topic, Integer> times = new LinkedHashMap<>();
        Map<Topic, Integer> lastTurn = new LinkedHashMap<>();
        for (Reply reply : replies) {
            for (Topic topic : lost.contains(reply.number()) ? List.<Topic>of() : reply.topics()) {
                Integer before = lastTurn.put(topic, reply.turn());
                if (before == null || reply.turn() <= before) {
                    times.merge(topic, 1, Integer::sum);
                }
            }
        }
        return times;
    }

    @Override
    public String name() {
        return "honest";
    }
}
