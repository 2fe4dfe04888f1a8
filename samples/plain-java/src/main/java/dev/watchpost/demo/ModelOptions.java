package dev.watchpost.demo;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.llm.AnthropicModel;
import dev.watchpost.llm.OpenAiModel;
import dev.watchpost.model.ChatModel;
import dev.watchpost.spend.Price;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which model to call, if any, and what it costs. */
final class ModelOptions {
    private static final String CHOICES = "openai:NAME or anthropic:NAME, or openai-responses:NAME";
    private static final ObjectMapper JSON = new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    private static final String KEY = "WATCHPOST_MODEL_KEY";

    @Option(
            names = "--model",
            paramLabel = "PROVIDER:NAME",
            description = CHOICES + ", with the key in " + KEY + ". Default: no model.")
    private @Nullable String choice;

    @Option(names = "--model-url", paramLabel = "URL", description = "The base of the model's API.")
    private @Nullable String url;

    @Option(
            names = "--model-param",
            paramLabel = "NAME=VALUE",
            description = "A field of every request to the model, as JSON or text; may be repeated.")
    private Map<String, String> parameters = new LinkedHashMap<>();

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
            if (url != null || !parameters.isEmpty()) {
                throw new InvalidInputException(url != null ? "--model-url" : "--model-param", "needs --model");
            }
            return Optional.empty();
        }
        String[] parts = choice.split(":", 2);
        String provider = parts.length == 2 && !parts[1].isBlank() ? parts[0].toLowerCase(Locale.ROOT) : "";
        Optional<String> key = environment.variable(KEY);
        return Optional.of(
                switch (provider) {
                    case "openai" -> openAi(OpenAiModel.builder().model(parts[1]), key);
                    case "openai-responses" ->
                        openAi(OpenAiModel.builder().model(parts[1]).api(OpenAiModel.Api.RESPONSES), key);
                    case "anthropic" -> anthropic(parts[1], key);
                    default -> throw new InvalidInputException("--model", "must be " + CHOICES);
                });
    }

    private ChatModel openAi(OpenAiModel.Builder model, Optional<String> key) {
        addParameters(model::parameter);
        if (url == null) {
            return model.apiKey(key.orElseThrow(ModelOptions::noKey)).build();
        }
        key.ifPresent(model::apiKey);
        return model.baseUrl(url).build();
    }

    private ChatModel anthropic(String name, Optional<String> key) {
        AnthropicModel.Builder model =
                AnthropicModel.builder().model(name).apiKey(key.orElseThrow(ModelOptions::noKey));
        addParameters(model::parameter);
        return (url == null ? model : model.baseUrl(url)).build();
    }

    private void addParameters(BiConsumer<String, Object> parameter) {
        parameters.forEach((name, text) -> parameter.accept(name.strip(), value(name, text.strip())));
    }

    /** A bare word is text. What starts like JSON and is none has most likely lost its quotes to the shell. */
    private static Object value(String name, String text) {
        try {
            return text.isEmpty() ? text : JSON.readTree(text);
        } catch (JsonProcessingException e) {
            if (text.matches("(?s)[{\\[\"“].*")) {
                throw new InvalidInputException(
                        "--model-param " + name,
                        "is not valid JSON; put it in single quotes, as in 'thinking={\"type\":\"adaptive\"}'");
            }
            return text;
        }
    }

    private static InvalidInputException noKey() {
        return new InvalidInputException("--model", "needs a key in the environment variable " + KEY);
    }
}
