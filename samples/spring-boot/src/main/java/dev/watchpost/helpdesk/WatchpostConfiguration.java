package dev.watchpost.helpdesk;

import dev.watchpost.AgentRuntime;
import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.Agent;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.model.ChatModel;
import dev.watchpost.slack.SlackNotifier;
import dev.watchpost.tool.Tool;
import java.time.InstantSource;
import java.util.List;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The runtime, made of the application's own beans. */
@Configuration(proxyBeanMethods = false)
class WatchpostConfiguration {
    private static final Logger LOG = LoggerFactory.getLogger(WatchpostConfiguration.class);

    @Bean
    JdbcStore store(DataSource dataSource) {
        return JdbcStore.of(dataSource);
    }

    @Bean
    Notifier notifier(@Value("${slack.token:}") String token) {
        if (!token.isBlank()) {
            return SlackNotifier.builder().token(token).build();
        }
        return message -> {
            LOG.info("With slack.token set, this would go to {}: {}", message.channel(), message.title());
            return new SendResult.Sent(message.id());
        };
    }

    /** Spring closes it after the web server has stopped, and before the beans that it was given, such as the pool. */
    @Bean(initMethod = "start", destroyMethod = "close")
    @DependsOnDatabaseInitialization
    AgentRuntime runtime(
            JdbcStore store,
            Notifier notifier,
            List<Tool> tools,
            List<Agent> agents,
            ObjectProvider<ChatModel> model,
            ObjectProvider<InstantSource> clock) {
        RuntimeBuilder builder = AgentRuntime.builder()
                .store(store)
                .notifier(notifier)
                .tools(() -> tools)
                .agents(agents);
        model.ifAvailable(builder::model);
        clock.ifAvailable(builder::clock);
        return builder.build();
    }
}
