package dev.watchpost.llm;

import dev.watchpost.model.ChatModel;
import dev.watchpost.testkit.ChatModelContract;
import dev.watchpost.testkit.LoopbackModelServer;

class AnthropicModelContractTest extends ChatModelContract {
    @Override
    protected ChatModel connect(LoopbackModelServer server, String apiKey) {
        return AnthropicModel.builder()
                .baseUrl(server.anthropicUrl())
                .apiKey(apiKey)
                .model("any")
                .build();
    }
}
