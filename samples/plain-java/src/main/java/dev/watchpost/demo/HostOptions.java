package dev.watchpost.demo;

import picocli.CommandLine.Mixin;

/** The options of every command that runs agents. */
final class HostOptions {
    @Mixin
    LogOptions log = new LogOptions();

    @Mixin
    AgentOptions agents = new AgentOptions();

    @Mixin
    StateOptions state = new StateOptions();

    @Mixin
    ModelOptions model = new ModelOptions();

    @Mixin
    SlackOptions slack = new SlackOptions();
}
