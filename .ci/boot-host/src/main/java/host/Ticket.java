package host;

import jakarta.persistence.Entity;
import jakarta.persistence.Id;

@Entity
class Ticket {
    @Id
    long id;

    String title = "";
}
