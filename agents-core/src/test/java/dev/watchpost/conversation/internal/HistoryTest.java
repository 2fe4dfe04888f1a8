package dev.watchpost.conversation.internal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.watchpost.model.Message;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class HistoryTest {
    private static final List<Message> PLAIN = List.of(new Message.User("Hello"), reply("Hi"));
    private static final List<Message> WITH_CALLS = List.of(
            new Message.User("Prices?"),
            new Message.Assistant(
                    "", List.of(new ToolCall("a", "price", "{}"), new ToolCall("b", "stock", "{}")), null),
            new Message.ToolAnswers(List.of(
                    new ToolAnswer("a", "price", "12 euros", false), new ToolAnswer("b", "stock", "3 left", false))),
            reply("12"));

    @Test
    void callsAndTheirResultsStayOrGoTogetherAtEveryLimit() {
        Set<Integer> sizes = new TreeSet<>();
        for (int maxChars = 0; maxChars < 50; maxChars++) {
            List<Message> kept = History.trim(List.of(PLAIN, WITH_CALLS, PLAIN), maxChars);

            assertThat(kept.contains(WITH_CALLS.get(1))).isEqualTo(kept.contains(WITH_CALLS.get(2)));
            assertThat(kept.stream().limit(1)).allMatch(Message.User.class::isInstance);
            sizes.add(kept.size());
        }
        assertThat(sizes).containsExactly(0, 2, 4, 6, 8);
    }

    @Test
    void keepsTheLatestTurns() {
        assertThat(History.trim(List.of(PLAIN, WITH_CALLS), 30)).isEqualTo(WITH_CALLS);
    }

    @Test
    void theOldestReasoningGivesWayBeforeAnyToolResult() {
        List<Message> reasoned = new ArrayList<>(WITH_CALLS);
        reasoned.set(
                1,
                new Message.Assistant(
                        "", ((Message.Assistant) WITH_CALLS.get(1)).toolCalls(), TextNode.valueOf("x".repeat(500))));

        List<Message> kept = History.trim(List.of(reasoned, reasoned), 600);

        assertThat(kept.subList(0, 4)).isEqualTo(WITH_CALLS);
        assertThat(kept.subList(4, 8)).isEqualTo(reasoned);
    }

    private static Message reply(String text) {
        return new Message.Assistant(text, List.of(), null);
    }
}
