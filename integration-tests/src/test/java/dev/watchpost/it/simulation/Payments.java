package dev.watchpost.it.simulation;

import dev.watchpost.model.ChatModel;
import dev.watchpost.model.ChatReply;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.ModelException;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.Usage;
import dev.watchpost.testkit.Faults;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The provider's bill: every reply that reached a node, what it was about, and whether a fault had spoiled it. */
final class Payments implements ChatModel {
    /**
     * What a reply can be about: a watch row or, for an agent with none, an event or its scans.
     *
     * @param subject empty for a scan with no rows
     */
    record Topic(String agent, String subject, String content) {}

    /**
     * One payment.
     *
     * @param number is given as the reply's input tokens, or in its error, by which it can be found in the store
     * @param pages the arguments of its calls to the irreversible tool
     */
    record Reply(int number, List<Topic> topics, int turn, boolean spoiled, List<String> pages) {}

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
            List<String> pages = reply.message().toolCalls().stream()
                    .filter(call -> call.name().equals(SideEffects.PAGE))
                    .map(ToolCall::arguments)
                    .toList();
            int number = bill(question, spoiled, pages);
            return ChatReply.of(reply.message(), reply.stopReason(), new Usage(number, 0, 0, 1));
        } catch (ModelException e) {
            if (e.getMessage().endsWith("garbage")) {
                throw new ModelException(
                        e.kind(), e.getMessage() + " #" + bill(question, true, List.of()), null, e.getCause());
            }
            throw e;
        }
    }

    private int bill(Question question, boolean spoiled, List<String> pages) {
        List<Topic> topics = question.watchRows().isEmpty()
                ? List.of(new Topic(question.agent(), question.eventSubject(), question.eventId()))
                : question.watchRows().stream()
                        .map(row ->
                                new Topic(question.agent(), row.path("subject").asText(), row.toString()))
                        .toList();
        replies.add(new Reply(replies.size() + 1, topics, question.turn(), spoiled, pages));
        return replies.size();
    }

    /** The numbers of the replies that never reached the store, which no runtime can count. */
    Set<Integer> lost(Tables tables) {
        Set<Integer> lost = replies.stream().map(Reply::number).collect(Collectors.toCollection(TreeSet::new));
        tables.column("SELECT input_tokens FROM watchpost_steps")
                .forEach(number -> lost.remove(Integer.valueOf(number)));
        tables.column("SELECT output FROM watchpost_steps WHERE error AND output LIKE '%garbage #%'")
                .forEach(error -> lost.remove(Integer.valueOf(error.replaceAll(".*#(\\d+).*", "$1"))));
        return lost;
    }

    List<Reply> replies() {
        return List.copyOf(replies);
    }

    /**
     * How often each topic was paid for. Carrying a conversation on is the same payment, and going back to a point that
     * has been answered is another.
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
