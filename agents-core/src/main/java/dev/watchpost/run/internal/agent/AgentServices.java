package dev.watchpost.run.internal.agent;

import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.WatchQuery;
import dev.watchpost.agent.internal.TextLimit;
import dev.watchpost.alert.internal.rules.AlertRules;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.Problem;
import dev.watchpost.memory.MemoryStore;
import dev.watchpost.model.ChatModel;
import dev.watchpost.run.internal.alerting.AlertingServices;
import dev.watchpost.run.internal.loop.ModelRegistry;
import dev.watchpost.run.internal.loop.ToolRegistry;
import dev.watchpost.run.internal.metering.Accounting;
import dev.watchpost.run.internal.owed.RunDependencies;
import dev.watchpost.run.internal.queue.RunQueue;
import dev.watchpost.skill.SkillStore;
import dev.watchpost.spend.Budget;
import dev.watchpost.time.internal.Timekeeper;
import dev.watchpost.watch.WatchSource;
import dev.watchpost.watch.internal.NamedSources;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the host has given the runtime for its agents to work with. */
public record AgentServices(
        Timekeeper time,
        ModelRegistry models,
        Accounting accounting,
        ToolRegistry tools,
        @Nullable WatchSource data,
        MemoryStore memory,
        SkillStore skills,
        AlertingServices alerting,
        RunQueue queue,
        RunDependencies.Shared owed,
        TextLimit textLimit) {
    /**
     * Refuses a definition that could not run here.
     *
     * @param inJava whether the agent's code is the host's, which may never need a model
     * @throws InvalidInputException naming all that the agent needs and the runtime lacks
     */
    public void check(AgentDefinition agent, boolean inJava) {
        List<Problem> problems = new ArrayList<>();
        collect(problems, agent.slug(), () -> tools.of(agent));
        if (alerting.calendar() == null && AlertRules.fromJson(agent.alerts()).needsCalendar()) {
            problems.add(new Problem(agent.slug(), AlertingServices.NO_CALENDAR));
        }
        if (agent.usesModel() && !inJava) {
            collect(problems, agent.slug(), () -> checkModels(agent));
        }
        if (!inJava && !agent.skills().isEmpty() && !agent.tools().contains(RunSkills.TOOL)) {
            problems.add(new Problem(
                    agent.slug(), "lists skills but cannot read them; add '" + RunSkills.TOOL + "' to its tools"));
        }
        for (WatchQuery query : agent.watch()) {
            collect(
                    problems,
                    agent.slug() + ", watch query '" + query.tag() + "'",
                    () -> NamedSources.choose(requireData(), query.data()).check(query.sql()));
            query.similar()
                    .ifPresent(search -> collect(
                            problems,
                            agent.slug() + ", similar of '" + query.tag() + "'",
                            () -> NamedSources.choose(requireData(), query.data())
                                    .checkSimilar(search)));
        }
        if (!problems.isEmpty()) {
            throw new InvalidInputException(problems);
        }
    }

    private void checkModels(AgentDefinition agent) {
        List<ChatModel> chosen = models.of(agent);
        if (!agent.budget().equals(Budget.none())) {
            accounting.requirePrices(agent.slug(), chosen);
        }
    }

    public WatchSource requireData() {
        if (data == null) {
            throw new InvalidInputException(
                    "", "the runtime has no data to query; give its builder some with data(...)");
        }
        return data;
    }

    private static void collect(List<Problem> problems, String where, Runnable check) {
        try {
            check.run();
        } catch (InvalidInputException e) {
            e.problems().forEach(problem -> problems.add(new Problem(where, problem.message())));
        }
    }
}
