package dev.watchpost.conversation.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.agent.Agent;
import dev.watchpost.agent.AgentDefinition;
import dev.watchpost.agent.internal.AgentTarget;
import dev.watchpost.agent.internal.Catalog;
import dev.watchpost.agent.internal.DefinitionTable;
import dev.watchpost.agent.internal.Head;
import dev.watchpost.agent.internal.Roster;
import dev.watchpost.agent.internal.StoredDefinition;
import dev.watchpost.conversation.Behaviour;
import dev.watchpost.conversation.BehaviourVersion;
import dev.watchpost.conversation.Behaviours;
import dev.watchpost.conversation.ConversationHost;
import dev.watchpost.error.InvalidInputException;
import dev.watchpost.error.NotFoundException;
import dev.watchpost.error.Problem;
import dev.watchpost.internal.Slugs;
import dev.watchpost.store.internal.Audit;
import dev.watchpost.store.internal.Storage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.Stream;

/** The stored behaviour documents. A node compiles each once, and checks its tenant's revision on every use. */
public final class BehaviourStore {
    private static final String KIND = "behaviour";

    private record Key(String tenant, String agent) {}

    private record Cached(long revision, Optional<StoredDefinition> stored, BehaviourVersion compiled) {}

    private final Storage storage;
    private final Catalog catalog;
    private final SortedMap<String, Declaration> hosts = new TreeMap<>();
    private final ConcurrentMap<Key, Cached> cache = new ConcurrentHashMap<>();

    /** Takes the host's declarations, by the slug of their agent. */
    public BehaviourStore(Storage storage, Catalog catalog, Map<String, ConversationHost> hosts) {
        this.storage = storage;
        this.catalog = catalog;
        hosts.forEach((agent, host) -> this.hosts.put(agent, (Declaration) host));
    }

    /** Refuses a declaration that names an agent which the host did not give, or which cannot answer. */
    public void requireAgents(Map<String, Agent> agents) {
        List<Problem> problems = new ArrayList<>();
        hosts.forEach((slug, host) -> {
            Behaviour defaults = CompiledBehaviour.defaults(host);
            Stream.concat(
                            Stream.of(slug),
                            host.routing().builtIns().stream().flatMap(each -> defaults.agentOf(each.key()).stream()))
                    .filter(needed -> !(agents.get(needed) instanceof AgentDefinition agent && agent.usesModel()))
                    .forEach(needed -> problems.add(new Problem(
                            "conversation '" + slug + "'",
                            "needs a model-driven agent '" + needed + "' among the builder's agents")));
        });
        if (!problems.isEmpty()) {
            throw new InvalidInputException(problems);
        }
    }

    public Behaviours of(Audit audit) {
        return new OfTenant(audit);
    }

    public Optional<Declaration> findHost(String agent) {
        return Optional.ofNullable(hosts.get(agent));
    }

    Declaration host(String agent) {
        return findHost(agent).orElseThrow(() -> new NotFoundException("conversation with the agent", agent));
    }

    /** The tenant's agent of this name, if it can answer a contact. */
    static Optional<AgentTarget> answering(Roster roster, String slug) {
        return roster.target(slug)
                .filter(AgentTarget.class::isInstance)
                .map(AgentTarget.class::cast)
                .filter(target -> target.definition().usesModel());
    }

    BehaviourVersion current(String tenant, String agent) {
        Declaration host = host(agent);
        Key key = new Key(tenant, agent);
        Cached cached = cache.get(key);
        // The revision is read first, so a save in between only makes the next turn look again.
        long revision = storage.read(tx -> tx.table(DefinitionTable.class).revision(tenant));
        if (cached != null && cached.revision() == revision) {
            return cached.compiled();
        }
        Optional<StoredDefinition> stored = storage.read(
                        tx -> tx.table(DefinitionTable.class).head(tenant, KIND, agent))
                .map(Head::current);
        BehaviourVersion compiled = cached != null && cached.stored().equals(stored)
                ? cached.compiled()
                : stored.map(this::compile).orElseGet(() -> defaults(host));
        cache.put(key, new Cached(revision, stored, compiled));
        return compiled;
    }

    private BehaviourVersion compile(StoredDefinition stored) {
        Behaviour behaviour = CompiledBehaviour.fromStoredJson(stored.body(), host(stored.slug()));
        return new Version(behaviour, stored.version(), stored.author(), stored.createdAt());
    }

    private BehaviourVersion defaults(Declaration host) {
        return new Version(CompiledBehaviour.defaults(host), 0, "", Instant.EPOCH);
    }

    private final class OfTenant implements Behaviours {
        private final String tenant;

        private final Audit audit;

        OfTenant(Audit audit) {
            this.tenant = audit.tenant();
            this.audit = audit;
        }

        @Override
        public List<String> agents() {
            return List.copyOf(hosts.keySet());
        }

        @Override
        public BehaviourVersion get(String agent) {
            return current(tenant, agent);
        }

        @Override
        public BehaviourVersion get(String agent, int version) {
            if (version == 0) {
                return defaults(host(agent));
            }
            return storage.read(tx -> tx.table(DefinitionTable.class).version(tenant, KIND, agent, version))
                    .map(BehaviourStore.this::compile)
                    .orElseThrow(() -> new NotFoundException(KIND, agent + ", version " + version));
        }

        @Override
        public Behaviour check(String agent, JsonNode document) {
            Declaration host = host(agent);
            Roster roster = storage.read(tx -> catalog.roster(tx, tenant));
            List<Problem> problems = new ArrayList<>();
            document.path("cases").properties().forEach(each -> {
                String named = each.getValue().path("agent").asText("").strip();
                if (Slugs.isValid(named) && answering(roster, named).isEmpty()) {
                    problems.add(new Problem(
                            "cases." + each.getKey() + ".agent",
                            "there is no agent '" + named + "' that uses a model"));
                }
            });
            try {
                Behaviour behaviour = CompiledBehaviour.fromJson(document, host);
                if (problems.isEmpty()) {
                    return behaviour;
                }
            } catch (InvalidInputException e) {
                problems.addAll(0, e.problems());
            }
            throw new InvalidInputException(problems);
        }

        @Override
        public BehaviourVersion save(String agent, JsonNode document, int expectedVersion, String author) {
            Behaviour behaviour = check(agent, document);
            StoredDefinition stored = storage.write(tx -> {
                audit.by(author).record(tx, "edited behaviour", agent, agent);
                return catalog.save(tx, tenant, KIND, agent, behaviour.toJson(), expectedVersion, author, "");
            });
            return new Version(behaviour, stored.version(), stored.author(), stored.createdAt());
        }
    }

    private record Version(Behaviour behaviour, int version, String author, Instant createdAt)
            implements BehaviourVersion {}
}
