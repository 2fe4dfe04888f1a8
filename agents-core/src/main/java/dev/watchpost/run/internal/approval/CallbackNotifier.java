package dev.watchpost.run.internal.approval;

import dev.watchpost.agent.internal.OutputSpec;
import dev.watchpost.alert.LookUpResult;
import dev.watchpost.alert.Notification;
import dev.watchpost.alert.Notifier;
import dev.watchpost.alert.SendResult;
import dev.watchpost.run.ArtifactReceiver;
import dev.watchpost.store.internal.Storage;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** Delivers the messages of {@code callback:} channels, as artifacts, to the host's {@link ArtifactReceiver}s. */
public record CallbackNotifier(Storage storage, Map<String, ArtifactReceiver> receivers) implements Notifier {

    /** What is wrong with a destination, if it names a receiver that there is not. */
    public Optional<String> problemWith(String destination) {
        return destination.startsWith(OutputSpec.CALLBACK)
                        && receiver(destination).isEmpty()
                ? Optional.of(
                        "the runtime has no " + destination + "; give its builder one with callback(name, receiver)")
                : Optional.empty();
    }

    @Override
    public SendResult send(Notification message) {

        Optional<ArtifactReceiver> receiver = receiver(message.channel());
        if (receiver.isEmpty()) {
            return new SendResult.Retry(Duration.ofMinutes(1), "this node has no " + message.channel());
        }
        Optional<ArtifactRow> artifact = artifact(message);
        if (artifact.isEmpty()) {
            return new SendResult.Rejected("a callback takes only artifacts");
        }
        receiver.get().receive(artifact.get());
        return new SendResult.Sent(message.id());
    }

    @Override
    public LookUpResult lookUp(Notification message, Instant since) {

        return receiver(message.channel())
                .flatMap(receiver -> artifact(message).flatMap(receiver::hasReceived))
                .<LookUpResult>map(
                        arrived -> arrived ? new LookUpResult.Found(message.id()) : new LookUpResult.Absent())
                .orElseGet(() -> new LookUpResult.CannotTell("the callback cannot tell whether it has the artifact"));
    }

    private Optional<ArtifactReceiver> receiver(String channel) {
        return Optional.ofNullable(
                receivers.get(channel.substring(OutputSpec.CALLBACK.length()).strip()));
    }

    private Optional<ArtifactRow> artifact(Notification message) {
        return storage.read(tx -> tx.table(ArtifactTable.class).find(message.tenant(), message.id()));
    }
}
