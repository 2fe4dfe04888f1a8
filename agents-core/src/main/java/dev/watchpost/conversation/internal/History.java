package dev.watchpost.conversation.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.watchpost.model.Message;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** What the model is reminded of: a contact's latest turns, within a size. */
final class History {
    private History() {}

    /**
     * Takes the turns oldest first, each from the contact's message to the reply. Turns stay or go whole, so that a
     * tool call is never parted from its result. One that does not fit is tried again without its tool calls.
     */
    static List<Message> trim(List<List<Message>> turns, int maxChars) {
        Deque<List<Message>> kept = new ArrayDeque<>();
        long room = maxChars;
        for (int i = turns.size() - 1; i >= 0; i--) {
            List<Message> turn = size(turns.get(i)) <= room ? turns.get(i) : wordsAlone(turns.get(i));
            room -= size(turn);
            if (room < 0) {
                break;
            }
            kept.addFirst(turn);
        }
        return kept.stream().flatMap(List::stream).toList();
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
            JsonNode providerData = assistant.providerData();
            return assistant.text().length()
                    + assistant.toolCalls().stream()
                            .mapToLong(call -> call.arguments().length())
                            .sum()
                    + (providerData == null ? 0 : providerData.toString().length());
        }
        if (message instanceof Message.ToolAnswers answers) {
            return answers.answers().stream()
                    .mapToLong(answer -> answer.content().length())
                    .sum();
        }
        return ((Message.User) message).text().length();
    }
}
