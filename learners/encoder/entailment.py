"""A frozen, instruction-tuned encoder and decoder that is asked whether a passage bears out a claim."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from learners.encoder import int8
from learners.encoder.windows import Text, pieces_of

ANSWERS = ("yes", "Yes", "no", "No")
BATCH = 16
MOST_PIECES = 256


class Entailment:
    """A question's spans are the subject and the filler in the passage, the two in the claim, and the claim."""

    def __init__(self, model: Any, tokenizer: Any, *, in_int8: bool) -> None:
        self.model, self.tokenizer = model.eval().requires_grad_(False), tokenizer
        tokenizer.truncation_side = "left"  # the claim comes last
        for part in (model.get_encoder(), model.get_decoder()):
            part.set_attn_implementation("eager")  # which alone gives its weights
        pieces = [ids[0] for ids in tokenizer(list(ANSWERS), add_special_tokens=False)["input_ids"]]
        answers = nn.Linear(model.config.hidden_size, len(pieces), bias=False)
        answers.weight = nn.Parameter(model.get_output_embeddings().weight[pieces], requires_grad=False)
        if in_int8 and model.device.type == "cpu" and int8.is_supported():
            for part in (model.get_encoder(), model.get_decoder()):
                int8.quantize(part)
                for layer in part.modules():
                    if isinstance(layer, int8.Int8Linear):
                        vars(layer)["weight"] = None  # T5 looks at its type
        model.set_output_embeddings(answers)

    def __call__(self, questions: Sequence[Text]) -> dict[str, np.ndarray]:
        """Each named part of what the network made of the questions, with a row for each of them."""
        encoded = self.tokenizer(
            [question.string for question in questions],
            return_offsets_mapping=True,
            split_special_tokens=True,  # "</s>" in a document is text
            truncation=True,
            max_length=MOST_PIECES,
        )
        ids, offsets = encoded["input_ids"], encoded["offset_mapping"]
        spans = [pieces_of(question, np.array(own)) for question, own in zip(questions, offsets, strict=True)]
        order = np.argsort(list(map(len, ids)), kind="stable")
        with torch.inference_mode():
            batches = (order[start : start + BATCH] for start in range(0, len(order), BATCH))
            read = [self._read([ids[at] for at in batch], np.array([spans[at] for at in batch])) for batch in batches]
        return {name: torch.cat([each[name] for each in read]).cpu().numpy()[np.argsort(order)] for name in read[0]}

    def _read(self, pieces: list[list[int]], spans: np.ndarray) -> dict[str, Tensor]:
        device, config = self.model.device, self.model.config
        batch = self.tokenizer.pad({"input_ids": pieces}, return_tensors="pt").to(device)
        output = self.model(
            **batch,
            decoder_input_ids=torch.full((len(pieces), 1), config.decoder_start_token_id, device=device),
            output_hidden_states=True,
            output_attentions=True,
            use_cache=False,
        )
        starts, stops = torch.as_tensor(spans, device=device)[..., None].unbind(1)
        places = torch.arange(batch["input_ids"].shape[1], device=device)
        means = ((places >= starts) & (places < stops)) / (stops - starts)  # over the pieces of each span
        yes, no = (each.logsumexp(1) for each in output.logits[:, 0].chunk(2, dim=1))
        found = {"odds": (yes - no)[:, None]}
        for name, share in (("early", 1 / 2), ("middle", 3 / 4), ("late", 1)):
            states = output.encoder_hidden_states, output.decoder_hidden_states
            encoder, decoder = (each[round(share * (len(each) - 1))] for each in states)
            found[f"{name}_spans"] = (means @ _normalised(encoder)).flatten(1)
            found[f"{name}_answer"] = _normalised(decoder[:, 0])
        looks = torch.cat([means[:, None] @ layer for layer in output.encoder_attentions], dim=1)
        found["attention"] = (looks @ (means > 0).float().mT[:, None]).sqrt().flatten(1)
        found["overlap"] = (looks.sqrt() @ looks.sqrt().mT).flatten(1)
        return found


def _normalised(states: Tensor) -> Tensor:
    return nn.functional.rms_norm(states, states.shape[-1:])
