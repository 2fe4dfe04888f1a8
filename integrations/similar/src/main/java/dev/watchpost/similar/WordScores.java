package dev.watchpost.similar;

import java.util.List;

/**
 * The cosine between one text and each candidate, with words weighted by their rarity (TF-IDF).
 *
 * <p>Rarity is counted among the texts of this one search. So a score depends on nothing but what the query returned:
 * not on another tenant's tickets, the node, or what is cached. The price is that there is no index to keep, and every
 * word of every candidate is looked up twice; the table for that is open-addressed, since boxing would cost more than
 * reading the rows does.
 */
final class WordScores {
    private static final int FIRST_SIZE = 1 << 10;

    private int[] hashes = new int[FIRST_SIZE];

    /** How many texts have the word; 0 marks a free slot. */
    private int[] texts = new int[FIRST_SIZE];

    private int used;

    private WordScores() {}

    /** From 0 to 1, in the order of the candidates. */
    static double[] of(Words text, List<Words> candidates) {
        WordScores table = new WordScores();
        table.count(text);
        candidates.forEach(table::count);
        return table.cosines(text, candidates);
    }

    private double[] cosines(Words text, List<Words> candidates) {
        double[] rarity = rarities(candidates.size() + 1);
        double[] wanted = new double[hashes.length];
        double wantedSquares = 0;
        for (int i = 0; i < text.hashes.length; i++) {
            int slot = slotOf(text.hashes[i]);
            wanted[slot] = text.weights[i] * rarity[texts[slot]];
            wantedSquares += wanted[slot] * wanted[slot];
        }
        double[] cosines = new double[candidates.size()];
        for (int c = 0; c < cosines.length; c++) {
            Words candidate = candidates.get(c);
            double product = 0;
            double squares = 0;
            for (int i = 0; i < candidate.hashes.length; i++) {
                int slot = slotOf(candidate.hashes[i]);
                double weight = candidate.weights[i] * rarity[texts[slot]];
                product += weight * wanted[slot];
                squares += weight * weight;
            }
            cosines[c] = product == 0 ? 0 : product / Math.sqrt(squares * wantedSquares);
        }
        return cosines;
    }

    /** By the number of texts that have a word. One that all have still counts, or two equal texts would score 0. */
    private static double[] rarities(int total) {
        double[] rarity = new double[total + 1];
        for (int having = 1; having <= total; having++) {
            rarity[having] = 1 + Math.log((1.0 + total) / (1 + having));
        }
        return rarity;
    }

    private void count(Words words) {
        for (int hash : words.hashes) {
            int slot = slotOf(hash);
            hashes[slot] = hash;
            if (texts[slot]++ == 0 && ++used > hashes.length / 2) {
                grow();
            }
        }
    }

    private int slotOf(int hash) {
        int mask = hashes.length - 1;
        int slot = hash & mask;
        while (hashes[slot] != hash && texts[slot] != 0) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void grow() {
        int[] oldHashes = hashes;
        int[] oldTexts = texts;
        hashes = new int[oldHashes.length * 2];
        texts = new int[oldHashes.length * 2];
        for (int i = 0; i < oldHashes.length; i++) {
            if (oldTexts[i] != 0) {
                int slot = slotOf(oldHashes[i]);
                hashes[slot] = oldHashes[i];
                texts[slot] = oldTexts[i];
            }
        }
    }
}
