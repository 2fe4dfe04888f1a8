package dev.watchpost.modeltests;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class EveryClientTest {
    private static final List<Client> ALL = Stream.concat(
                    Client.withoutSpring().stream(), Stream.of(SpringAi2.OPENAI, SpringAi2.ANTHROPIC))
            .toList();

    abstract static class Suite extends ModelSuite {
        Suite(Client client) {
            super(client, ALL);
        }

        @Override
        protected void checkRequest(JsonNode request) {
            SdkTypes.check(request);
        }
    }

    @Nested
    class Messages extends Suite {
        Messages() {
            super(Client.MESSAGES);
        }
    }

    @Nested
    class Responses extends Suite {
        Responses() {
            super(Client.RESPONSES);
        }
    }

    @Nested
    class ChatCompletions extends Suite {
        ChatCompletions() {
            super(Client.CHAT);
        }
    }

    @Nested
    class Gemini extends Suite {
        Gemini() {
            super(Client.CHAT_GEMINI);
        }
    }

    @Nested
    class DeepSeek extends Suite {
        DeepSeek() {
            super(Client.CHAT_DEEPSEEK);
        }
    }

    @Nested
    class Mistral extends Suite {
        Mistral() {
            super(Client.CHAT_MISTRAL);
        }
    }

    @Nested
    class LangChain4jOpenAi extends Suite {
        LangChain4jOpenAi() {
            super(Client.LANGCHAIN4J_OPENAI);
        }

        @Override
        protected boolean seesRetryAfter() {
            return false;
        }
    }

    @Nested
    class LangChain4jAnthropic extends Suite {
        LangChain4jAnthropic() {
            super(Client.LANGCHAIN4J_ANTHROPIC);
        }

        @Override
        protected boolean seesRetryAfter() {
            return false;
        }
    }

    @Nested
    class SpringAiOpenAi extends Suite {
        SpringAiOpenAi() {
            super(SpringAi2.OPENAI);
        }

        @Override
        protected boolean seesFingerprint() {
            return false;
        }
    }

    @Nested
    class SpringAiAnthropic extends Suite {
        SpringAiAnthropic() {
            super(SpringAi2.ANTHROPIC);
        }
    }
}
