package dev.watchpost.spring;

import static dev.watchpost.spring.WatchpostProperties.ifSet;
import static dev.watchpost.spring.WatchpostProperties.resolved;
import static java.util.Objects.requireNonNull;

import dev.watchpost.AgentRuntime;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.llm.AnthropicModel;
import dev.watchpost.llm.OpenAiModel;
import dev.watchpost.model.ChatModel;
import dev.watchpost.slack.SlackNotifier;
import dev.watchpost.slack.SlackSocketMode;
import dev.watchpost.store.Store;
import dev.watchpost.time.BusinessDays;
import dev.watchpost.tools.BusinessCalendar;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The parts that properties describe. */
@Configuration(proxyBeanMethods = false)
class PartsConfiguration {
    private static final Logger LOG = LoggerFactory.getLogger(AgentRuntime.class);

    /** After Flyway or Liquibase, which make the views, and refuse to begin on a schema that has tables already. */
    @Bean
    @DependsOnDatabaseInitialization
    Databases watchpostDatabases(ObjectProvider<DataSource> applications) {
        return new Databases(applications);
    }

    @Bean
    @ConditionalOnMissingBean(Store.class)
    JdbcStore watchpostStore(WatchpostProperties properties, Databases databases) {
        return databases.store(properties.store());
    }

    @Bean
    @ConditionalOnMissingBean(BusinessDays.class)
    BusinessDays watchpostCalendar(WatchpostProperties properties) {
        BusinessCalendar weekdays = BusinessCalendar.of(properties.calendar().zone());
        String country = properties.calendar().holidays();
        return country == null ? weekdays : weekdays.withHolidays(country);
    }

    @Bean
    @ConditionalOnMissingBean
    Notifier watchpostNotifier(WatchpostProperties properties) {
        if (properties.logAlerts()) {
            return message -> {
                LOG.info("Alert for {}: {}", message.channel(), message.title().replaceAll("\\R", " "));
                return new SendResult.Sent(message.id());
            };
        }
        String token = properties.slack().token();
        if (token == null) {
            throw new InvalidInputException(
                    "watchpost.slack.token",
                    "is missing, so alerts would reach nobody; set it, declare a Notifier bean, or for a first try set"
                            + " watchpost.log-alerts=true");
        }
        SlackNotifier.Builder slack = SlackNotifier.builder().token(resolved("watchpost.slack.token", token));
        ifSet(properties.slack().baseUrl(), slack::baseUrl);
        return slack.build();
    }

    @Bean
    @ConditionalOnMissingBean
    @ConditionalOnProperty("watchpost.model.name")
    ChatModel watchpostModel(WatchpostProperties properties) {
        WatchpostProperties.Model model = properties.model();
        String name = requireNonNull(model.name());
        String key = model.apiKey() == null ? null : resolved("watchpost.model.api-key", model.apiKey());
        return switch (model.provider()) {
            case ANTHROPIC -> {
                AnthropicModel.Builder client = AnthropicModel.builder().model(name);
                ifSet(key, client::apiKey);
                ifSet(model.baseUrl(), client::baseUrl);
                yield client.build();
            }
            case OPENAI -> {
                OpenAiModel.Builder client = OpenAiModel.builder().model(name);
                ifSet(key, client::apiKey);
                ifSet(model.baseUrl(), client::baseUrl);
                yield client.build();
            }
        };
    }

    @Bean
    @ConditionalOnMissingBean
    @ConditionalOnProperty("watchpost.slack.app-token")
    SlackSocketMode watchpostSocketMode(WatchpostProperties properties, AgentRuntime runtime) {
        SlackSocketMode.Builder socket = SlackSocketMode.builder()
                .appToken(resolved(
                        "watchpost.slack.app-token",
                        requireNonNull(properties.slack().appToken())))
                .receiver(runtime);
        ifSet(properties.slack().baseUrl(), socket::baseUrl);
        return socket.build();
    }
}
