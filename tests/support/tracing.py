"""What the tests of `statewalk trace` share."""

import support

STATUSES = {"accepted": 0, "undecided": 3}


class TraceCase(support.TestCase):
    def trace(self, file, *arguments, **options):
        """Returns the steps and the result, and checks that the exit status fits the verdict."""
        output = self.statewalk("trace", "--json", file, *arguments, status=None, **options)
        self.assertNotEqual(output.returncode, 2, output.stderr)
        *steps, result = support.json_lines(output.stdout)
        self.assertEqual(output.returncode, STATUSES.get(result["verdict"], 1))
        return steps, result

    def result(self, *arguments):
        return self.trace(*arguments)[1]

    def end(self, file, *arguments, **options):
        result = self.trace(file, *arguments, **options)[1]
        return result["verdict"], result["p"]

    def offsets(self, file, *arguments):
        return [step["p"] for step in self.trace(file, *arguments)[0]]

    def actions(self, file, *arguments):
        steps = self.trace(file, *arguments)[0]
        return " ".join(f"{name}@{step['p']}" for step in steps for name in step["actions"])

    def text(self, file, *arguments):
        return self.statewalk("trace", file, *arguments, status=None).stdout

    def refusal(self, file, *arguments, **options):
        return self.statewalk("trace", file, *arguments, status=2, **options).stderr
