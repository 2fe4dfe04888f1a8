package host;

import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication
class HelpDesk {}
