/** Watchpost's interfaces, pure decisions and runtime. */
@SuppressWarnings("module") // The modules that internals are exported to are built after this one.
module dev.watchpost.core {
    requires transitive com.fasterxml.jackson.databind;
    requires transitive org.jspecify;
    requires com.cronutils;
    requires com.github.victools.jsonschema.generator;
    requires com.github.victools.jsonschema.module.jackson;
    requires com.networknt.schema;
    requires dev.failsafe.core;
    requires org.slf4j;
    requires org.yaml.snakeyaml;

    exports dev.watchpost;
    exports dev.watchpost.agent;
    exports dev.watchpost.alert;
    exports dev.watchpost.backtest;
    exports dev.watchpost.backtest.eval;
    exports dev.watchpost.conversation;
    exports dev.watchpost.conversation.internal to
            dev.watchpost.jdbc;
    exports dev.watchpost.crew;
    exports dev.watchpost.deploy;
    exports dev.watchpost.deploy.internal to
            dev.watchpost.jdbc;
    exports dev.watchpost.doctor;
    exports dev.watchpost.error;
    exports dev.watchpost.feedback;
    exports dev.watchpost.feedback.internal to
            dev.watchpost.jdbc,
            dev.watchpost.web;
    exports dev.watchpost.ledger;
    exports dev.watchpost.memory;
    exports dev.watchpost.model;
    exports dev.watchpost.operations;
    exports dev.watchpost.operations.internal to
            dev.watchpost.jdbc,
            dev.watchpost.web;
    exports dev.watchpost.routing;
    exports dev.watchpost.model.internal to
            dev.watchpost.langchain4j,
            dev.watchpost.llm,
            dev.watchpost.springai,
            dev.watchpost.testkit;
    exports dev.watchpost.run;
    exports dev.watchpost.skill;
    exports dev.watchpost.spend;
    exports dev.watchpost.store;
    exports dev.watchpost.time;
    exports dev.watchpost.time.internal to
            dev.watchpost.similar;
    exports dev.watchpost.tool;
    exports dev.watchpost.tool.internal to
            dev.watchpost.testkit;
    exports dev.watchpost.trail;
    exports dev.watchpost.trigger;
    exports dev.watchpost.watch;
    exports dev.watchpost.webhook;
    exports dev.watchpost.workflow;
    exports dev.watchpost.workflow.internal to
            dev.watchpost.jdbc;
    exports dev.watchpost.webhook.internal to
            dev.watchpost.notifiers,
            dev.watchpost.slack,
            dev.watchpost.web;
    exports dev.watchpost.agent.internal to
            dev.watchpost.jdbc;
    exports dev.watchpost.alert.internal.episode to
            dev.watchpost.jdbc;
    exports dev.watchpost.alert.internal.escalation to
            dev.watchpost.jdbc;
    exports dev.watchpost.alert.internal.outbox to
            dev.watchpost.jdbc;
    exports dev.watchpost.alert.internal.review to
            dev.watchpost.jdbc;
    exports dev.watchpost.alert.internal.silence to
            dev.watchpost.jdbc;
    exports dev.watchpost.crew.internal to
            dev.watchpost.jdbc;
    exports dev.watchpost.backtest.internal to
            dev.watchpost.jdbc;
    exports dev.watchpost.dispatch.alarm to
            dev.watchpost.jdbc;
    exports dev.watchpost.dispatch.event to
            dev.watchpost.jdbc;
    exports dev.watchpost.dispatch.health to
            dev.watchpost.jdbc;
    exports dev.watchpost.dispatch.retention to
            dev.watchpost.jdbc;
    exports dev.watchpost.run.internal.approval to
            dev.watchpost.jdbc;
    exports dev.watchpost.run.internal.owed to
            dev.watchpost.jdbc;
    exports dev.watchpost.run.internal.queue to
            dev.watchpost.jdbc;
    exports dev.watchpost.run.internal.scan to
            dev.watchpost.jdbc;
    exports dev.watchpost.skill.internal to
            dev.watchpost.testkit,
            dev.watchpost.tools;
    exports dev.watchpost.spend.internal to
            dev.watchpost.jdbc;
    exports dev.watchpost.store.internal to
            dev.watchpost.jdbc;
    exports dev.watchpost.trail.internal to
            dev.watchpost.jdbc;
    exports dev.watchpost.internal.document to
            dev.watchpost.testkit,
            dev.watchpost.tools,
            dev.watchpost.web;
    exports dev.watchpost.internal to
            dev.watchpost.jdbc,
            dev.watchpost.langchain4j,
            dev.watchpost.llm,
            dev.watchpost.mail,
            dev.watchpost.mcp,
            dev.watchpost.notifiers,
            dev.watchpost.opentelemetry,
            dev.watchpost.salesforce,
            dev.watchpost.similar,
            dev.watchpost.slack,
            dev.watchpost.springai,
            dev.watchpost.testkit,
            dev.watchpost.tools,
            dev.watchpost.web;
}
