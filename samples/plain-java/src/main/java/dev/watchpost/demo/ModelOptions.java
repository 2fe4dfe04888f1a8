package dev.watchpost.demo;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.llm.AnthropicModel;
import dev.watchpost.llm.OpenAiModel;
import dev.watchpost.model.ChatModel;
import dev.watchpost.spend.Price;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which model to call, if any, and what it costs. */
final class ModelOptions {
    private static final String KEY = "WATCHPOST_MODEL_KEY";

    @Option(
            names = "--model",
            paramLabel = "PROVIDER:NAME",
            description = "openai:NAME or anthropic:NAME, with the key in " + KEY + ". Default: no model.")
    private @Nullable String choice;

    @Option(names = "--model-url", paramLabel = "URL", description = "The base of the model's API.")
    private @Nullable String url;

    @Option(
            names = "--price",
            paramLabel = "IN/OUT",
            description = "What a million input and output tokens cost, as in 3/15.")
    private @Nullable String price;

    Optional<Price> price() {
        if (price == null) {
            return Optional.empty();
        }
        String[] rates = price.split("/", -1);
        if (rates.length != 2) {
            throw new InvalidInputException("--price", "must be two amounts, as in 3/15");
        }
        return Optional.of(Price.perMillion(rates[0], rates[1]));
    }

    Optional<ChatModel> model(Environment environment) {
        if (choice == null) {
            if (url != null) {
                throw new InvalidInputException("--model-url", "needs --model");
            }
            return Optional.empty();
        }
        String[] parts = choice.split(":", 2);
        String provider = parts.length == 2 && !parts[1].isBlank() ? parts[0].toLowerCase(Locale.ROOT) : "";
        Optional<String> key = environment.variable(KEY);
        return Optional.of(
                switch (provider) {
                    case "openai" -> openAi(parts[1], key);
                    case "anthropic" -> anthropic(parts[1], key);
                    default -> throw new InvalidInputException("--model", "must be openai:NAME or anthropic:NAME");
                });
    }

    private ChatModel openAi(String name, Optional<String> key) {
        OpenAiModel.Builder model = OpenAiModel.builder().model(name);
        if (url == null) {
            return model.apiKey(key.orElseThrow(ModelOptions::noKey)).build();
        }
        key.ifPresent(model::apiKey);
        return model.baseUrl(url).build();
    }

    private ChatModel anthropic(String name, Optional<String> key) {
        AnthropicModel.Builder model =
                AnthropicModel.builder().model(name).apiKey(key.orElseThrow(ModelOptions::noKey));
        return (url == null ? model : model.baseUrl(url)).build();
    }

    private static InvalidInputException noKey() {
        return new InvalidInputException("--model", "needs a key in the environment variable " + KEY);
    }
}
