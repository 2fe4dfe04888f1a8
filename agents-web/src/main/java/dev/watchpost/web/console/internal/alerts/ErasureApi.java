package dev.watchpost.web.console.internal.alerts;

import dev.watchpost.error.InvalidInputException;
import dev.watchpost.internal.Json;
import dev.watchpost.operations.ErasureReceipt;
import dev.watchpost.web.console.internal.http.ApiCall;
import dev.watchpost.web.console.internal.http.Endpoint;
import dev.watchpost.web.console.internal.http.JsonView;
import java.util.List;
import java.util.Optional;

/** Erasing a subject and texts. They are in the body, so that they reach no access log. */
public final class ErasureApi {
    private record Wanted(Optional<String> subject, List<String> texts) {}

    private ErasureApi() {}

    public static List<Endpoint> endpoints() {
        return List.of(Endpoint.change("POST", "/api/erasures", ErasureApi::erase));
    }

    private static JsonView erase(ApiCall call) {
        Wanted wanted = call.body(fields -> new Wanted(
                fields.get("subject").text(),
                fields.get("texts").list().stream()
                        .flatMap(text -> text.required().text().stream())
                        .toList()));
        if (wanted.subject().isEmpty() && wanted.texts().isEmpty()) {
            throw new InvalidInputException("subject", "give a subject, texts or both");
        }
        ErasureReceipt receipt = wanted.subject()
                .map(subject -> call.scope().erase(subject, wanted.texts()))
                .orElseGet(() -> call.scope().eraseTexts(wanted.texts()));
        return JsonView.of("id", receipt.id())
                .with("time", receipt.time())
                .with("deleted", Json.tree(receipt.deleted()))
                .with("redacted", Json.tree(receipt.redacted()));
    }
}
