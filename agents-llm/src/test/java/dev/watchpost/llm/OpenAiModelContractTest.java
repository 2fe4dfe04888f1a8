package dev.watchpost.llm;

import dev.watchpost.model.ChatModel;
import dev.watchpost.testkit.ChatModelContract;
import dev.watchpost.testkit.LoopbackModelServer;

class OpenAiModelContractTest extends ChatModelContract {
    @Override
    protected ChatModel connect(LoopbackModelServer server, String apiKey) {
        return OpenAiModel.builder()
                .baseUrl(server.openAiUrl())
                .apiKey(apiKey)
                .model("any")
                .build();
    }
}
