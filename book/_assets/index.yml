# What the printed index cannot learn from the pages. Each {new} term is entered by
# itself, with its later uses, and under its last word if that is a term too.

# Entries that no {new} introduces, with their spellings if the name is not the only one.
mentioned:
  AND and OR: [AND]
  breast cancer data: [tumour]
  broadcasting: [broadcast, broadcasting]
  CMU Pronouncing Dictionary: [Pronouncing Dictionary]
  clustering:
  dead unit: [dead unit, dead ReLU]
  diabetes data: [diabetes]
  digits data: [handwritten digit, Alpaydin, the digits]
  einsum:
  extrapolation: [extrapolate, extrapolation]
  GELU:
  GPT-2:
  He initialization:
  Kneser–Ney smoothing: [Kneser–Ney]
  L-BFGS:
  Laplace distribution:
  Llama:
  MNIST:
  NumPy:
  pandas:
  penguin data: [penguin]
  Poisson distribution:
  polynomial:
  Pythagoras:
  PyTorch:
  ResNet-18:
  scikit-learn:
  SELU:
  SmolLM2:
  SoftPlus:
  State of the Union addresses: [State of the Union]
  Swish:
  tanh:
  variance:

# Headings, and the entries that are listed under each as well.
under:
  activation function: [ReLU, leaky ReLU, GELU, SELU, SoftPlus, Swish, sigmoid, tanh]
  data sets: [breast cancer data, CMU Pronouncing Dictionary, diabetes data, digits data, MNIST,
    penguin data, State of the Union addresses]
  decoding: [greedy decoding, beam search, temperature, top-k sampling, nucleus sampling, key–value cache]
  ensemble: [bagging, random forest, gradient boosting]
  fine-tuning: [instruction tuning, preference tuning, LoRA, RLHF, DPO]
  interpretation: [permutation importance, class activation map, logit lens, ablation]
  layer: [input layer, hidden layer, output layer, fully connected, gated feed-forward layer]
  learning: [supervised learning, unsupervised learning, reinforcement learning, transfer learning,
    in-context learning]
  learning rate: [warm-up, cosine schedule]
  loss: [least-squares loss, mean squared error, cross-entropy, training loss, test loss]
  metrics: [accuracy, precision, recall, F-score, average precision, AUC, BLEU, perplexity, bits per byte]
  network: [shallow network, deep network, feed-forward network, convolutional neural network, RNN, LSTM, Transformer]
  normalization: [layer normalization, batch normalization, RMS normalization, standardization]
  optimizers: [gradient descent, stochastic gradient descent, momentum, Adam, AdamW, L-BFGS]
  published models: [BERT, GPT-2, Llama, ResNet-18, SmolLM2]
  regularization: [weight decay, early stopping, dropout, data augmentation]

# Terms that are no kind of their last word.
unrelated: [average precision, reconstruction error, self-attention, missing value, KL divergence,
  bits per byte]

# Words on nearly every page: a later use counts only where a heading has the word.
everyday: [model, loss, training, parameter, weight, bias, gradient, activation, feature, ReLU,
  hidden unit, hidden layer, output layer, width, depth, token, NumPy, PyTorch, scikit-learn, baseline,
  distribution, noise, accuracy, training loss, test loss, logarithm, transpose, learning rate, epoch]

# Words with other senses: only the definition is entered.
ambiguous: [key, value, query, active, inactive, independent, residual, precision, recall, joint,
  divergence, sensitivity, patience, prior, threshold, inference, temperature, folding, classification, gate,
  rank, reward, leaf]

see:
  area under the curve: AUC
  autodiff: automatic differentiation
  backprop: backpropagation
  batch: minibatch
  boosting: gradient boosting
  BPE: byte-pair encoding
  BPTT: backpropagation through time
  CNN: convolutional neural network
  cross-validation: k-fold cross-validation
  data leakage: leakage
  direct preference optimization: DPO
  exclusive or: XOR
  expectation–maximization: EM
  feature importance: permutation importance
  filter: kernel
  forest: random forest
  Gaussian distribution: normal distribution
  GQA: grouped-query attention
  KNN: k-nearest neighbours
  Kullback–Leibler divergence: KL divergence
  KV cache: key–value cache
  log loss: cross-entropy
  logistic function: sigmoid
  long short-term memory: LSTM
  low-rank adaptation: LoRA
  MLP: multi-layer perceptron
  MSE: mean squared error
  nearest neighbours: k-nearest neighbours
  offset: bias
  principal component analysis: PCA
  receiver operating characteristic: ROC curve
  rectified linear unit: ReLU
  recurrent neural network: RNN
  reinforcement learning from human feedback: RLHF
  RoPE: rotary positions
  SGD: stochastic gradient descent
  SiLU: Swish
  skip connection: residual connection
  step size: learning rate
  supervised fine-tuning: instruction tuning
  SwiGLU: gated feed-forward layer
  top-p sampling: nucleus sampling
  tree: decision tree
  ViT: Vision Transformer

see also:
  backpropagation: automatic differentiation
  bootstrap: bagging
  capacity: overfitting
  clustering: k-means
  contamination: leakage
  convolution: cross-correlation
  cost function: loss function
  dead unit: dying ReLU
  embedding: word vector
  entropy: cross-entropy
  hidden unit: neuron
  hyperparameter: random search
  initialization: vanishing gradient
  maximum likelihood: cross-entropy
  one-hot: one-hot encoding
  overfitting: regularization
  positional encoding: rotary positions
  residual connection: residual block
  ridge regression: weight decay
  test data: validation set
  token: tokenizer
  transfer learning: fine-tuning

# The symbol, its meaning, and the chapter whose text first gives it that meaning.
symbols:
  - ['\alpha', momentum, training-deep-networks]
  - ['\beta', strength of the tie to a reference, assistants]
  - ['\boldsymbol{\beta}_k', biases of a layer, deep-networks]
  - ['\boldsymbol{\gamma}', gains of a normalization, transformer]
  - ['\epsilon', learning rate, gradient-descent]
  - ['\eta', size of an adversarial change, deeper-vision]
  - ['\theta_{d0}', offset of a hidden unit, shallow-networks]
  - ['\kappa', condition number, gradient-descent]
  - ['\lambda', curvature or eigenvalue, gradient-descent]
  - ['\lambda', strength of weight decay, capacity-and-validation]
  - ['\mu', mean, probability]
  - ['\rho', correlation between trees, trees]
  - ['\sigma', standard deviation, probability]
  - ['\tau', temperature, after-the-transformer]
  - ['\boldsymbol{\phi}', parameters, supervised-learning]
  - ['\hat{\boldsymbol{\phi}}', fitted parameters, supervised-learning]
  - ['\boldsymbol{\Omega}_k', weights of a layer, deep-networks]
  - ['\omega', speed of a rotary position, assistants]
  - ['\nabla L', gradient of the loss, gradient-descent]
  - ['\odot', product element by element, backpropagation]
  - ['B', size of a minibatch, gradient-descent]
  - ['C', operations in training, language-model]
  - ['D', number of hidden units, universal-approximation]
  - ['D_i', number of inputs, multivariate]
  - ['D_o', number of outputs, multivariate]
  - ['d_k', width of a key, attention]
  - ['\mathbb{E}', average over chance, trees]
  - ['\mathbf{H}', Hessian, gradient-descent]
  - ['H[p]', entropy, tokens]
  - ['I', number of training pairs, supervised-learning]
  - ['J', jump between entries of a map, deeper-vision]
  - ['K', number of hidden layers, deep-networks]
  - ['L', loss, supervised-learning]
  - ['\log_2', logarithm to base 2, tokens]
  - ['\mathcal{N}', normal density, probability]
  - ['P', number of parameters, language-model]
  - ['p_\text{ref}', reference model, assistants]
  - ['p_\text{top}', probability of a nucleus, language-model]
  - ['\mathbf{Q}', queries, attention]
  - ['R', width of a receptive field, deeper-vision]
  - ['R[y]', reward, assistants]
  - ['r', rank of a LoRA, assistants]
  - ['r_i', residual, linear-regression]
  - ['T', number of trees, trees]
  - ['T', number of training tokens, language-model]
  - ['W', number of warm-up steps, when-training-fails]
