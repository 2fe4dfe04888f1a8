package dev.watchpost.mail;

import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whom a tenant may write to. */
final class Recipients {
    /** Narrower than the standard: no quotes, comments, {@code %} or {@code !}, by which a relay can be told to forward. */
    private static final Pattern ADDRESS = Pattern.compile("[A-Za-z0-9._+'-]{1,64}@[A-Za-z0-9.-]{1,253}");

    private final List<String> forAll;
    private final Function<String, ? extends Collection<String>> byTenant;

    Recipients(List<String> forAll, Function<String, ? extends Collection<String>> byTenant) {
        this.forAll = List.copyOf(forAll);
        this.byTenant = byTenant;
    }

    static boolean isAddress(String text) {
        return ADDRESS.matcher(text).matches();
    }

    static boolean isRule(String text) {
        String rule = text.strip();
        return isAddress(rule.startsWith("@") ? "anyone" + rule : rule);
    }

    /** The addresses that the tenant may not write to. Letter case does not count, and a domain has no subdomains. */
    List<String> refused(String tenant, List<String> addresses) {
        Set<String> rules = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        Stream.concat(forAll.stream(), byTenant.apply(tenant).stream())
                .map(String::strip)
                .forEach(rules::add);
        return addresses.stream()
                .filter(address -> !rules.contains(address) && !rules.contains(address.substring(address.indexOf('@'))))
                .toList();
    }
}
