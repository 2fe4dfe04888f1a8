package dev.watchpost.deploy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;

/** What a deploy would do to a store, or has done. Immutable. Hosts read these; they do not implement them. */
public interface DeployPlan {
    /** What happens to one agent or workflow. Later releases may add to these. */
    enum Action {
        /** It is new, or was deleted and has a changed file. */
        ADDED,
        /** Its file has changed. */
        CHANGED,
        /** It takes over the tags, memory and history of {@link Change#renamedFrom}. */
        RENAMED,
        /** Its file is gone, and it stays as it is. */
        GONE,
        /** Its file is gone, so it is paused. */
        PAUSED,
        /** An operator deleted it, and its file has not changed since. */
        LEFT_DELETED
    }

    /** One agent or workflow of one tenant. Hosts do not implement this. */
    interface Change {
        /** Whose it is. */
        String tenant();

        /** {@code agent} or {@code workflow}. */
        String kind();

        /** Its slug after the deploy. */
        String slug();

        /** What happens to it. */
        Action action();

        /** Its slug before the deploy, if that differs. */
        Optional<String> renamedFrom();

        /** The fields that change, from what is stored to what will be. */
        List<Field> fields();

        /** The operators' edits that are lost, from the operator's value to the one that replaces it. */
        List<Field> overwritten();

        /** Where an operator's caution overrules the file, from the file's value to the one that is stored. */
        List<Field> held();

        /** For each watch query that is new, is changed or goes live, what it finds now. Only a plan counts these. */
        List<Backlog> backlog();

        /** All of this in words, a line for each part. */
        String describe();
    }

    /** Two values of one field. Hosts do not implement this. */
    interface Field {
        /** As in {@code channel}, {@code limits.alerts} or {@code watch.stale.sql}. */
        String path();

        /** Empty if the field is absent. */
        Optional<JsonNode> before();

        /** Empty if the field is absent. */
        Optional<JsonNode> after();
    }

    /** The subjects that a watch query returns and that do not have its tag. Hosts do not implement this. */
    interface Backlog {
        /** The query's flag key. */
        String tag();

        /** How many there are. A direct agent alerts on each, and a model is shown each. */
        long subjects();

        /** Whether the agent's first scan will tag them as its baseline, and alert on none. */
        boolean baselined();

        /** Why they could not be counted, in which case {@link #subjects} is 0. */
        Optional<String> problem();
    }

    /**
     * Why {@link Deploys#apply} leaves the store alone, if it does: the store has newer files. A plan then lists what
     * {@link Deploys#rollBack} would change.
     */
    Optional<String> heldBack();

    /** By tenant. An agent or workflow whose file is as it was is left out. */
    List<Change> changes();
}
