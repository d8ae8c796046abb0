from typing import Any

from common import commands
from jobs.service import run
from quizgen.study.placement import calibration


class Command(commands.Command):
    help = "Learn the questions' difficulty from the school's answers now. The worker does it every hour."

    def handle(self, **options: Any) -> None:
        result = run(calibration.calibrate, "Learn the questions' difficulty")
        self.report(
            result, f"Learnt the difficulty of {result['items']:,} items from {result['answers']:,} answers."
        )
