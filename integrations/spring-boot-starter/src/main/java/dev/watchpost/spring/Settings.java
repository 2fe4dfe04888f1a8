package dev.watchpost.spring;

import static dev.watchpost.spring.WatchpostProperties.ifSet;

import dev.watchpost.RuntimeBuilder;
import dev.watchpost.agent.AgentFiles;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.inject.RuntimeCustomizer;
import dev.watchpost.inject.internal.Parts;
import dev.watchpost.jdbc.JdbcStore;
import dev.watchpost.skill.SkillSet;
import dev.watchpost.spend.Budget;
import dev.watchpost.spend.Price;
import dev.watchpost.time.BusinessDays;
import dev.watchpost.tool.Tool;
import dev.watchpost.tool.ToolSet;
import dev.watchpost.tools.AlertTools;
import dev.watchpost.tools.BusinessCalendar;
import dev.watchpost.tools.KnowledgeTools;
import dev.watchpost.tools.MemoryTools;
import dev.watchpost.watch.WatchSource;
import dev.watchpost.workflow.WorkflowFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.core.Ordered;

/** Gives the builder the properties, the files and the built-in tools, before the application's own customizers. */
record Settings(
        WatchpostProperties properties,
        Parts beans,
        Folders folders,
        Databases databases,
        Ranking ranking,
        BusinessDays calendar)
        implements RuntimeCustomizer, Ordered {

    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public void customize(RuntimeBuilder builder) {
        if (Databases.hasSpringJdbc()) {
            beans.find(JdbcStore.class).stream()
                    .filter(Parts.Part::isDefault)
                    .forEach(store -> builder.store(store.instance().joining(new SpringTransaction())));
        }
        folders.read("agents", properties.agents(), folder -> builder.agents(AgentFiles.load(folder)));
        folders.read("workflows", properties.workflows(), folder -> builder.workflows(WorkflowFiles.load(folder)));
        folders.read("skills", properties.skills(), folder -> builder.skills(SkillSet.load(folder)));
        builder.deployOnStart(false).mergeOperatorEdits(true).pauseAgentsWithoutFiles(true);
        builder.logExceptionMessages(properties.logExceptionMessages());
        ifSet(properties.console().url(), builder::consoleUrl);
        ifSet(properties.release(), builder::release);
        ifSet(properties.operatorChannel(), builder::operatorChannel);
        ifSet(properties.tenants(), builder::tenants);
        ifSet(properties.workers(), builder::workers);
        ifSet(properties.pollInterval(), builder::pollInterval);
        ifSet(properties.lease(), builder::lease);
        ifSet(properties.drainTime(), builder::drainTime);
        ifSet(properties.retention(), builder::retention);
        builder.historyRetention(properties.historyRetention());
        builder.agentsTakeTurnsInChannels(true);
        ifSet(properties.monthlyBudget(), limit -> builder.budget(Budget.none().with(Budget.Period.PER_MONTH, limit)));
        addPrice(builder);
        addData(builder);
        addBuiltInTools(builder);
    }

    private void addPrice(RuntimeBuilder builder) {
        WatchpostProperties.Model model = properties.model();
        if (model.name() != null && model.inputPrice() != null && model.outputPrice() != null) {
            builder.price(model.name(), Price.perMillion(model.inputPrice(), model.outputPrice()));
        } else if (model.inputPrice() != null || model.outputPrice() != null) {
            throw new InvalidInputException("watchpost.model", "a price needs name, input-price and output-price");
        }
    }

    private void addData(RuntimeBuilder builder) {
        WatchpostProperties.Data data = properties.data();
        boolean described = !data.allow().isEmpty() || data.url() != null;
        if (described && beans.find(WatchSource.class).stream().noneMatch(Parts.Part::isDefault)) {
            builder.data(ranking.over(databases.data("watchpost.data", data, calendar)));
        }
        properties
                .sources()
                .forEach((name, source) -> builder.data(
                        name, ranking.over(databases.data("watchpost.sources." + name, source, calendar))));
    }

    /** An agent can call only the tools that it lists, so offering these costs nothing. */
    private void addBuiltInTools(RuntimeBuilder builder) {
        Set<String> applications = beans.find(ToolSet.class).stream()
                .flatMap(bean -> bean.instance().tools().stream())
                .map(Tool::name)
                .collect(Collectors.toSet());
        List<ToolSet> builtIn =
                new ArrayList<>(List.of(AlertTools.create(), MemoryTools.create(), KnowledgeTools.create()));
        if (calendar instanceof BusinessCalendar days) {
            builtIn.add(days.tool());
        }
        builtIn.stream()
                .flatMap(set -> set.tools().stream())
                .filter(tool -> !applications.contains(tool.name()))
                .forEach(builder::tools);
    }
}
