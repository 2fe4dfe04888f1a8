package dev.watchpost.api;

import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Lists a command line from picocli's model of it: each command, and what it takes. Help texts are left out. */
final class FlagListing {
    private FlagListing() {}

    static Listing of(CommandSpec root) {
        SortedMap<String, List<String>> lines = new TreeMap<>();
        add(root.name(), root, lines);
        return new Listing(lines);
    }

    private static void add(String name, CommandSpec command, Map<String, List<String>> lines) {
        Stream<String> arguments = command.args().stream()
                .flatMap(argument -> names(argument).flatMap(each -> describe(each, argument)))
                .sorted();
        lines.put(name, Stream.concat(Stream.of("command"), arguments).toList());
        command.subcommands().forEach((word, sub) -> add(name + " " + word, sub.getCommandSpec(), lines));
    }

    private static Stream<String> names(ArgSpec argument) {
        return argument instanceof OptionSpec option
                ? Stream.of(option.names())
                : Stream.of("argument " + ((PositionalParamSpec) argument).index());
    }

    private static Stream<String> describe(String name, ArgSpec argument) {
        List<String> lines = new ArrayList<>();
        lines.add(argument.arity().max() == 0 ? name : name + " takes " + valueOf(argument));
        if (argument.isMultiValue()) {
            lines.add(name + " may be repeated");
        } else if (argument.arity().max() > 0
                && !Objects.toString(argument.initialValue(), "").isEmpty()) {
            lines.add(name + " defaults to " + argument.initialValue());
        }
        if (!argument.splitRegex().isEmpty()) {
            lines.add(name + " is split at " + argument.splitRegex());
        }
        if (argument.required()) {
            lines.add(Listing.REQUIREMENT + name);
        }
        return lines.stream();
    }

    /** A caller cannot tell an int from an Integer. */
    private static String valueOf(ArgSpec argument) {
        return Stream.of(argument.auxiliaryTypes())
                .map(type -> MethodType.methodType(type).wrap().returnType().getSimpleName())
                .collect(Collectors.joining("="));
    }
}
