<?php
// PHP's functions, methods and types. The input and the rows are described in ../definitions.ts.

use PhpParser\Node\Stmt;

require 'PhpParser/autoload.php';

$parser = (new PhpParser\ParserFactory())->create(PhpParser\ParserFactory::PREFER_PHP7);
$isDefinition = fn ($node) => ($node instanceof Stmt\ClassLike || $node instanceof Stmt\ClassMethod || $node instanceof Stmt\Function_)
    && $node->name !== null;

foreach (file('php://stdin', FILE_IGNORE_NEW_LINES) as $path) {
    foreach ((new PhpParser\NodeFinder())->find($parser->parse(file_get_contents($path)), $isDefinition) as $node) {
        echo implode("\t", [$path, $node->name, $node->getStartLine(), $node->getEndLine()]), "\n";
    }
}
