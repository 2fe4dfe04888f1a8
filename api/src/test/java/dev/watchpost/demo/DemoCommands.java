package dev.watchpost.demo;

import picocli.CommandLine.Model.CommandSpec;

/** Opens the demo's package-private command line to its listing. */
public final class DemoCommands {
    private DemoCommands() {}

    public static CommandSpec model() {
        return Demo.commandLine(Environment.ofThisProcess().withoutVariables()).getCommandSpec();
    }
}
