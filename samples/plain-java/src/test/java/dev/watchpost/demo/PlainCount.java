package dev.watchpost.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;

/** Counts the people on the UCI log's tickets straight from its rows, with none of the product's code. */
final class PlainCount {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("d/M/yyyy HH:mm");

    private record Row(String ticket, LocalDateTime time, String assignee, boolean open) {}

    /** A ticket was open with enough people from one of its rows until the next. */
    record Spell(LocalDateTime from, LocalDateTime until) {}

    private final Map<String, List<Row>> tickets;

    PlainCount(Path log) throws IOException {
        try (var text =
                new BufferedReader(new InputStreamReader(new GZIPInputStream(Files.newInputStream(log)), UTF_8))) {
            tickets = text.lines()
                    .skip(1)
                    .map(line -> line.split(",", -1))
                    .map(cells -> new Row(
                            cells[0],
                            LocalDateTime.parse(cells[13], TIME),
                            cells[24],
                            !Set.of("Resolved", "Closed").contains(cells[1])))
                    .sorted(Comparator.comparing(Row::time))
                    .collect(Collectors.groupingBy(Row::ticket));
        }
    }

    /** A ticket for each time that it became open and unassigned, unless it had been so less than this long before. */
    List<String> unassignedEpisodes(Duration gap) {
        List<String> episodes = new ArrayList<>();
        tickets.forEach((ticket, rows) -> {
            boolean was = false;
            Instant left = Instant.MIN;
            for (Row row : rows) {
                boolean is = row.open() && row.assignee().equals("?");
                Instant time = row.time().atZone(ZoneId.of("America/New_York")).toInstant();
                if (is && !was && !time.minus(gap).isBefore(left)) {
                    episodes.add(ticket);
                }
                left = was && !is ? time : left;
                was = is;
            }
        });
        return episodes;
    }

    /** For each ticket that ever was, the unbroken times for which it was open with enough people. */
    Map<String, List<Spell>> timesOpenWith(int people) {
        Map<String, List<Spell>> times = new TreeMap<>();
        tickets.forEach((ticket, rows) -> {
            for (Spell spell : spells(rows, people)) {
                List<Spell> joined = times.computeIfAbsent(ticket, unused -> new ArrayList<>());
                boolean goesOn = !joined.isEmpty()
                        && joined.get(joined.size() - 1).until().equals(spell.from());
                joined.add(new Spell(goesOn ? joined.remove(joined.size() - 1).from() : spell.from(), spell.until()));
            }
        });
        return times;
    }

    Set<String> everOpenWith(int people) {
        return where(people, spells -> !spells.isEmpty());
    }

    Set<String> openForTenMinutesWith(int people) {
        Map<String, List<Spell>> times = timesOpenWith(people);
        times.values()
                .removeIf(spells -> spells.stream()
                        .allMatch(spell -> spell.from().plusMinutes(10).isAfter(spell.until())));
        return times.keySet();
    }

    /** Those that were so a minute after a row of the period, when its debounce ends, or on a weekday at nine. */
    Set<String> seenOpenWith(int people, LocalDateTime from, LocalDateTime to) {
        List<LocalDateTime> scans = from.toLocalDate()
                .datesUntil(to.toLocalDate())
                .filter(day -> day.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) < 0)
                .map(day -> day.atTime(9, 0))
                .toList();
        Predicate<Spell> atAnEvent = spell -> !spell.from().isBefore(from)
                && !spell.from().isAfter(to)
                && !spell.from().plusMinutes(1).isAfter(spell.until());
        Predicate<Spell> atAScan =
                spell -> scans.stream().anyMatch(scan -> scan.isAfter(spell.from()) && !scan.isAfter(spell.until()));
        return where(people, spells -> spells.stream().anyMatch(atAnEvent.or(atAScan)));
    }

    private Set<String> where(int people, Predicate<List<Spell>> test) {
        return tickets.keySet().stream()
                .filter(ticket -> test.test(spells(tickets.get(ticket), people)))
                .collect(Collectors.toSet());
    }

    private static List<Spell> spells(List<Row> rows, int people) {
        Set<String> assignees = new HashSet<>();
        List<Spell> spells = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            Row row = rows.get(i);
            assignees.add(row.assignee());
            assignees.remove("?");
            if (row.open() && assignees.size() >= people) {
                spells.add(new Spell(
                        row.time(), i + 1 < rows.size() ? rows.get(i + 1).time() : LocalDateTime.MAX));
            }
        }
        return spells;
    }
}
