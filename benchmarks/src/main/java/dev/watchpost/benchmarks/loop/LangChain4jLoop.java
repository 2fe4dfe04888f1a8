package dev.watchpost.benchmarks.loop;

import dev.langchain4j.agent.tool.Tool;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.service.AiServices;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** An AI service of LangChain4j, built once. */
public final class LangChain4jLoop implements Supplier<String> {
    /** The service. */
    public interface Assistant {
        String ask(String question);
    }

    /** Its tool. */
    public static final class Tickets {
        @Tool(name = Script.TOOL, value = Script.DESCRIPTION)
        public String find(int id, String field) {
            return Script.find(id, field);
        }
    }

    private final Assistant assistant = AiServices.builder(Assistant.class)
            .chatModel(new Model())
            .systemMessageProvider(memory -> Script.SYSTEM)
            .tools(new Tickets())
            .build();

    @Override
    public String get() {
        return assistant.ask(Script.QUESTION);
    }

    private static final class Model implements ChatModel {
        @Override
        public ChatResponse doChat(ChatRequest request) {
            List<String> results = new ArrayList<>();
            for (ChatMessage message : request.messages()) {
                if (message instanceof ToolExecutionResultMessage result) {
                    results.add(result.text());
                }
            }
            int turn = results.size();
            AiMessage reply = turn == Script.ARGUMENTS.size()
                    ? AiMessage.from(Script.answer(results))
                    : AiMessage.from(ToolExecutionRequest.builder()
                            .id(Script.CALL_IDS.get(turn))
                            .name(Script.TOOL)
                            .arguments(Script.ARGUMENTS.get(turn))
                            .build());
            return ChatResponse.builder().aiMessage(reply).build();
        }
    }
}
