package dev.watchpost.conversation.internal;

import dev.watchpost.model.Message;
import java.util.ArrayList;
import java.util.List;

/** What the model is reminded of: a contact's latest turns, within a size. */
final class History {
    private History() {}

    /**
     * Takes the turns oldest first, each from the contact's message to the reply. Turns stay or go whole, so that a
     * tool call is never parted from its result. One that does not fit is tried again without its tool calls.
     * Reasoning, which when encrypted is far longer than what was said, gets only the room that is left.
     */
    static List<Message> trim(List<List<Message>> turns, int maxChars) {
        List<Message> kept = new ArrayList<>();
        long room = maxChars;
        for (int i = turns.size() - 1; i >= 0; i--) {
            List<Message> turn = size(turns.get(i)) <= room ? turns.get(i) : wordsAlone(turns.get(i));
            if (size(turn) > room) {
                break;
            }
            room -= size(turn);
            kept.addAll(0, turn);
        }
        for (int i = kept.size() - 1; i >= 0; i--) {
            if (kept.get(i) instanceof Message.Assistant said && said.providerData() != null) {
                room -= said.providerData().toString().length();
                kept.set(i, room < 0 ? new Message.Assistant(said.text(), said.toolCalls(), null) : said);
            }
        }
        return kept;
    }

    /** What the contact saw of a turn. */
    private static List<Message> wordsAlone(List<Message> turn) {
        return List.of(turn.get(0), turn.get(turn.size() - 1));
    }

    private static long size(List<Message> turn) {
        return turn.stream().mapToLong(History::size).sum();
    }

    private static long size(Message message) {
        if (message instanceof Message.Assistant assistant) {
            return assistant.text().length()
                    + assistant.toolCalls().stream()
                            .mapToLong(call -> call.arguments().length())
                            .sum();
        }
        if (message instanceof Message.ToolAnswers answers) {
            return answers.answers().stream()
                    .mapToLong(answer -> answer.content().length())
                    .sum();
        }
        return ((Message.User) message).text().length();
    }
}
