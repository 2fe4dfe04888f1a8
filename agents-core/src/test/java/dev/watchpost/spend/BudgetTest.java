package dev.watchpost.spend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.model.ChatRequest;
import dev.watchpost.model.Message;
import dev.watchpost.model.PromptSection;
import dev.watchpost.model.ToolAnswer;
import dev.watchpost.model.ToolCall;
import dev.watchpost.model.ToolSpec;
import dev.watchpost.model.Usage;
import dev.watchpost.spend.internal.WorstCase;
import java.math.BigDecimal;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BudgetTest {
    private static final Price PRICE = Price.perMillion("3", "15").withCache("3.75", "0.30");

    @Test
    void pricesEachKindOfTokenAtItsOwnRate() {
        assertThat(PRICE.cost(new Usage(100, 2000, 8000, 200))).isEqualTo("0.0132");
        assertThat(PRICE.cost(new Usage(2000, 0, 8000, 200))).isEqualTo("0.0114");
        assertThat(Price.perMillion("3", "15").cost(new Usage(0, 1, 1, 0))).isEqualTo("0.000006");
    }

    @Test
    void theWorstCaseCoversATokenForEveryByteAtTheDearestRate() {
        String thousandBytes = "🚨".repeat(250);
        ChatRequest request = ChatRequest.builder()
                .system(List.of(new PromptSection("s", thousandBytes, true)))
                .tools(List.of(new ToolSpec("t", thousandBytes, TextNode.valueOf(thousandBytes))))
                .messages(List.of(
                        new Message.User(thousandBytes),
                        new Message.Assistant(
                                thousandBytes,
                                List.of(new ToolCall("1", "t", thousandBytes)),
                                TextNode.valueOf(thousandBytes)),
                        new Message.ToolAnswers(List.of(new ToolAnswer("1", "t", thousandBytes, false)))))
                .maxOutputTokens(100)
                .build();

        assertThat(WorstCase.of(request, PRICE))
                .isBetween(PRICE.cost(new Usage(0, 10_000, 0, 100)), PRICE.cost(new Usage(0, 10_500, 0, 100)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0.50|0.5",
                "$0.50|0.5",
                "\"20 €\"|20",
                ".5|0.5",
                "1_000|1000",
                "0|0",
                "1e-7|0.0000001",
                "0.1|0.1",
                "010|10"
            })
    void readsAnAmountAsItIsTyped(String typed, BigDecimal amount) {
        AgentDefinition agent = agent("budget:\n  Per-Run: " + typed);

        assertThat(agent.budget()).isEqualTo(Budget.none().with(Budget.Period.PER_RUN, amount));
        assertThat(AgentDefinition.fromJson(agent.toJson()).budget()).isEqualTo(agent.budget());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "budget: 20|must say what it is counted over",
                "budget: {per_month: \"1,500\"}|no comma",
                "budget: {per_month: 1,500}|unknown key",
                "budget: {per_month: -1}|must be from 0",
                "budget: {per_month: 1e30}|must be from 0",
                "budget: {per_month: 0.0000000001}|at most 9 decimals",
                "budget: {per_month: }|is required",
                "budget: {per_moth: 5}|per_month"
            })
    void refusesAnAmountThatIsUnclear(String typed, String cause) {
        assertThatThrownBy(() -> agent(typed))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("a.md:2", cause);
    }

    @Test
    void aBuilderCanTakeABudgetAway() {
        assertThat(agent("budget: {total: 5}").toBuilder().budget(Budget.none()).build())
                .isEqualTo(agent("name: a"));
    }

    private static AgentDefinition agent(String frontMatter) {
        return AgentFiles.parse("a.md", "---\n" + frontMatter + "\n---\nWork.");
    }
}
