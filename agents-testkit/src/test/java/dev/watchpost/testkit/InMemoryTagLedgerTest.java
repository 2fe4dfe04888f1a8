package dev.watchpost.testkit;

import dev.watchpost.ledger.TagLedger;

class InMemoryTagLedgerTest extends TagLedgerContract {
    @Override
    protected TagLedger newLedger() {
        return TagLedger.inMemory();
    }
}
